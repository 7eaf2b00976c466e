pkg_check_modules(lua REQUIRED lua5.4)
pkg_check_modules(game_packages REQUIRED IMPORTED_TARGET GLOBAL physfs)
include(lua/hooked_lua.cmake)

tlb_folder(game USES consoles stage actors assets LINKS PkgConfig::game_packages)
target_include_directories(tlb_game SYSTEM PUBLIC ${lua_INCLUDE_DIRS})
tlb_registry(tlb_game ${CMAKE_CURRENT_SOURCE_DIR}/api module_list.h)
tlb_registry(tlb_game ${CMAKE_CURRENT_SOURCE_DIR}/consoles console_list.h)
if(TARGET tlb_game_alone)
  # Lua's static objects cannot go into a shared library.
  set_target_properties(tlb_game_alone PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

tlb_library(tilebeam_game game)
target_sources(tilebeam_game PRIVATE ${hooked_lua_objects})
target_include_directories(tilebeam_game PUBLIC . ../base)
target_include_directories(tilebeam_game SYSTEM PUBLIC ${lua_INCLUDE_DIRS})
target_link_libraries(tilebeam_game PUBLIC tilebeam_assets PRIVATE PkgConfig::game_packages m)
