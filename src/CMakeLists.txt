# Uses point one way: a folder names those above it, never those below.

tlb_folder(base)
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
  foreach(folder assets gpu game hosts cli)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
