find_package(Threads REQUIRED)
# Only SDL's headers: sdl.c loads the library when a window is wanted.
pkg_check_modules(sdl REQUIRED sdl2)
set(libraries Threads::Threads PkgConfig::asset_packages ${CMAKE_DL_LIBS})

tlb_folder(hosts USES game LINKS ${libraries})
target_compile_definitions(tlb_hosts PRIVATE _GNU_SOURCE)
target_include_directories(tlb_hosts SYSTEM PRIVATE ${sdl_INCLUDE_DIRS})
if(TARGET tlb_hosts_alone)
  set_target_properties(tlb_hosts_alone PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

tlb_library(tilebeam_hosts hosts)
target_include_directories(tilebeam_hosts PUBLIC .)
target_include_directories(tilebeam_hosts SYSTEM PUBLIC ${sdl_INCLUDE_DIRS})
target_link_libraries(tilebeam_hosts PUBLIC tilebeam_game PRIVATE ${libraries})
