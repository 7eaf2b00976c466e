# Uses point one way: a folder names those above it, never those below.

if(NOT TILEBEAM_ERROR_TEXT)
  add_compile_definitions(TLB_NO_ERROR_TEXT)
endif()

tlb_folder(base)
if(MINGW)
  # Its isnan and signbit convert to float in a branch that is not taken.
  target_compile_options(tlb_base PRIVATE -Wno-float-conversion)
endif()
tlb_folder(raster USES base)
include(${PROJECT_SOURCE_DIR}/cmake/kernels.cmake)
tlb_folder(present USES raster)
tlb_folder(scene USES raster)
tlb_folder(stage USES raster)
tlb_folder(actors USES scene)
tlb_folder(consoles USES scene present)

tlb_library(tilebeam base raster ${kernel_folders} present scene stage actors consoles)
add_library(tilebeam::tilebeam ALIAS tilebeam)

if(TILEBEAM_TOOLS)
  foreach(folder assets gpu game hosts cli players)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
