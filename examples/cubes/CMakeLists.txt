pkg_check_modules(cubes_packages REQUIRED IMPORTED_TARGET sdl2 glesv2)
add_executable(example-cubes main.c cubes.c show.c)
target_compile_definitions(example-cubes PRIVATE ART="${PROJECT_SOURCE_DIR}/examples/gallery/art/")
target_link_libraries(example-cubes PRIVATE tilebeam::gpu tilebeam::assets PkgConfig::cubes_packages m)
