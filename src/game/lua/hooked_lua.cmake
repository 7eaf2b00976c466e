# Takes the system's static Lua, and renames its calls as hooks.cmake says. Each rename is what -Dold=new would do to
# that one file of Lua's source.

find_library(LUA_ARCHIVE liblua5.4.a HINTS ${lua_LIBRARY_DIRS} REQUIRED)

include(${CMAKE_CURRENT_LIST_DIR}/hooks.cmake)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/hooked_lua)
file(MAKE_DIRECTORY ${folder})
foreach(part IN LISTS lua_parts)
  list(TRANSFORM ${part} PREPEND --redefine-sym= OUTPUT_VARIABLE renames)
  add_custom_command(OUTPUT ${folder}/${part}.o
                     COMMAND ${CMAKE_AR} x ${LUA_ARCHIVE} ${part}.o
                     COMMAND ${CMAKE_OBJCOPY} ${renames} ${part}.o
                     DEPENDS ${LUA_ARCHIVE} ${CMAKE_CURRENT_LIST_DIR}/hooks.cmake
                     WORKING_DIRECTORY ${folder} VERBATIM)
  list(APPEND hooked_lua_objects ${folder}/${part}.o)
endforeach()
