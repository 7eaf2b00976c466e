add_executable(tilebeam-bench-portable main.c ../engine_scene.c ../engine_stage.c ../measure.c ../race.c ../workload.c)
target_include_directories(tilebeam-bench-portable PRIVATE ..)
target_compile_definitions(tilebeam-bench-portable PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(tilebeam-bench-portable PRIVATE tilebeam::tilebeam m)
