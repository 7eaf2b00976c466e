# Only the headers: every entry point comes from the caller, and headless.c loads EGL when it is wanted.
pkg_check_modules(gl_headers REQUIRED egl glesv2)

tlb_folder(gpu USES stage LINKS ${CMAKE_DL_LIBS})
target_include_directories(tlb_gpu SYSTEM PRIVATE ${gl_headers_INCLUDE_DIRS})
tlb_library(tilebeam_gpu gpu)
target_link_libraries(tilebeam_gpu PUBLIC tilebeam PRIVATE ${CMAKE_DL_LIBS})
add_library(tilebeam::gpu ALIAS tilebeam_gpu)
