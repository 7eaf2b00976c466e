# The libraries that other projects link, and a shared twin of each.

set(public_libraries tilebeam)
if(TILEBEAM_TOOLS)
  foreach(library tilebeam_assets tilebeam_gpu)
    if(TARGET ${library})
      list(APPEND public_libraries ${library})
    endif()
  endforeach()
endif()
if(NOT TILEBEAM_SHARED)
  return()
endif()

# The headers say what is public, so no declaration needs a mark.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
set(exports ${PROJECT_BINARY_DIR}/exports.map)
add_custom_command(OUTPUT ${exports}
                   COMMAND ${CMAKE_COMMAND} "-DHEADERS=${public_headers}" -DOUTPUT=${exports}
                           -P ${CMAKE_CURRENT_LIST_DIR}/write_exports.cmake
                   DEPENDS ${public_headers} ${CMAKE_CURRENT_LIST_DIR}/write_exports.cmake VERBATIM)
add_custom_target(tlb_exports DEPENDS ${exports})

foreach(library IN LISTS public_libraries)
  set(shared ${library}_shared)
  get_target_property(objects ${library} SOURCES)
  add_library(${shared} SHARED ${objects})
  add_dependencies(${shared} tlb_exports)
  # Until 1.0, a minor version may change the binary interface.
  set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${library} LINKER_LANGUAGE C LINK_DEPENDS ${exports}
                        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${shared} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_options(${shared} PRIVATE LINKER:--version-script=${exports}
                      LINKER:--exclude-libs,ALL,--no-undefined,--gc-sections,--as-needed,-Bsymbolic-functions)
  if(NOT library STREQUAL tilebeam)
    # It calls the shared core, and takes its own copy of the core's private helpers from the static one.
    get_target_property(needs ${library} LINK_LIBRARIES)
    target_link_libraries(${shared} PUBLIC tilebeam_shared PRIVATE ${needs})
    set_target_properties(${shared} PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()
  string(REGEX REPLACE "^tilebeam_" "" name ${shared})
  add_library(tilebeam::${name} ALIAS ${shared})
endforeach()
