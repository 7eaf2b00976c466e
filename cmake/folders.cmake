# How a folder of src/ becomes a target.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

set(check_folders OFF)
if(TILEBEAM_STRICT AND NOT TILEBEAM_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  set(check_folders ON)
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Fused multiply-adds would make the stage's pixels depend on the processor.
  add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -ffunction-sections -fdata-sections)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_C_FLAGS MATCHES "-O")
    # The parent project has made no choice, and kernels that are not optimised are far too slow.
    add_compile_options(-O2)
  endif()
  if(TILEBEAM_STRICT)
    add_compile_options(-Werror)
  endif()
  if(TILEBEAM_SHARED OR check_folders)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_compile_options(-fno-semantic-interposition)
  endif()
  if(TILEBEAM_SANITIZE)
    add_compile_options(-fsanitize=${TILEBEAM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_link_options(-fsanitize=${TILEBEAM_SANITIZE})
  endif()
endif()

# tlb_folder(NAME [USES folders...] [LINKS libraries...]) compiles every file under src/NAME as the object library
# tlb_NAME. It sees the private headers of the folders that it uses, and no others.
function(tlb_folder name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES;LINKS")
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/src/raster/kernels/")
  if(NOT sources)
    add_library(tlb_${name} INTERFACE)
    return()
  endif()
  add_library(tlb_${name} OBJECT ${sources})
  target_include_directories(tlb_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${folder})
  list(TRANSFORM ARG_USES PREPEND tlb_)
  target_link_libraries(tlb_${name} PUBLIC ${ARG_USES} ${ARG_LINKS})
  target_sources(tlb_${name} INTERFACE $<$<BOOL:$<TARGET_PROPERTY:TLB_TAKES_OBJECTS>>:$<TARGET_OBJECTS:tlb_${name}>>)
  if(check_folders)
    # Public headers are open to all, so the linker does the checking.
    add_library(tlb_${name}_alone MODULE)
    set_target_properties(tlb_${name}_alone PROPERTIES TLB_TAKES_OBJECTS ON LINKER_LANGUAGE C)
    target_link_libraries(tlb_${name}_alone PRIVATE tlb_${name})
    target_link_options(tlb_${name}_alone PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# tlb_library(TARGET folders...) gathers the objects of those folders, and of no others.
function(tlb_library target)
  add_library(${target} STATIC)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  foreach(name IN LISTS ARGN)
    get_target_property(type tlb_${name} TYPE)
    if(type STREQUAL OBJECT_LIBRARY)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:tlb_${name}>)
    endif()
  endforeach()
endfunction()

# tlb_registry(TARGET DIRECTORY HEADER) writes "TLB_ENTRY(name)" into HEADER for each DIRECTORY/name.c, so that adding
# a file is all that it takes to add a command, a console or a part of the Lua API.
function(tlb_registry target directory header)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${directory} ${directory}/*.c)
  list(TRANSFORM files REPLACE "(.*)\\.c" "TLB_ENTRY(\\1)\n")
  string(JOIN "" entries ${files})
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/registry/${header} CONTENT "${entries}")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/registry)
endfunction()
