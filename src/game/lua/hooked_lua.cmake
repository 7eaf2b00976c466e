# Takes the system's static Lua, and points some of its calls at hooks.h and tilebeam/math.h. Each rename is what
# -Dold=new would do to that one file of Lua's source. The io, os, package and debug libraries are left out.

find_library(LUA_ARCHIVE liblua5.4.a HINTS ${lua_LIBRARY_DIRS} REQUIRED)

set(lengths luaH_getn=tlb_hook_length luaH_resize=tlb_hook_size luaH_resizearray=tlb_hook_size_array)
set(lapi ${lengths} luaH_set=tlb_hook_set luaH_setint=tlb_hook_set_index)
set(lauxlib lua_topointer=tlb_hook_address)
set(lcorolib lua_resume=tlb_hook_resume lua_resetthread=tlb_hook_close_thread)
if(lua_VERSION VERSION_GREATER_EQUAL 5.4.6)
  list(TRANSFORM lcorolib REPLACE resetthread closethread)
endif()
set(lgc strchr=tlb_hook_weakness)
set(lmathlib sin=tlb_sin cos=tlb_cos tan=tlb_tan asin=tlb_asin acos=tlb_acos atan2=tlb_atan2 exp=tlb_exp)
set(lobject pow=tlb_pow snprintf=tlb_hook_format __snprintf_chk=tlb_hook_format_checked)
set(lstate luaS_hash=tlb_hook_seed)
set(lstrlib lua_topointer=tlb_hook_address luaL_checknumber=tlb_hook_number)
set(lvm ${lengths} pow=tlb_pow strcoll=strcmp luaH_finishset=tlb_hook_finish_set)
foreach(part lapi lmem lstate lstring ltable)
  list(APPEND ${part} luaD_throw=tlb_hook_throw)
endforeach()

set(folder ${CMAKE_CURRENT_BINARY_DIR}/hooked_lua)
file(MAKE_DIRECTORY ${folder})
foreach(part lapi lauxlib lbaselib lcode lcorolib lctype ldebug ldo ldump lfunc lgc llex lmathlib lmem lobject lopcodes
             lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio)
  list(TRANSFORM ${part} PREPEND --redefine-sym= OUTPUT_VARIABLE renames)
  add_custom_command(OUTPUT ${folder}/${part}.o
                     COMMAND ${CMAKE_AR} x ${LUA_ARCHIVE} ${part}.o
                     COMMAND ${CMAKE_OBJCOPY} ${renames} ${part}.o
                     DEPENDS ${LUA_ARCHIVE} WORKING_DIRECTORY ${folder} VERBATIM)
  list(APPEND hooked_lua_objects ${folder}/${part}.o)
endforeach()
