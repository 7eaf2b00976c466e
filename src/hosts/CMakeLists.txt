find_package(Threads REQUIRED)
set(libraries Threads::Threads)

tlb_folder(hosts USES raster LINKS ${libraries})
target_compile_definitions(tlb_hosts PRIVATE _GNU_SOURCE)
tlb_library(tilebeam_hosts hosts)
target_include_directories(tilebeam_hosts PUBLIC .)
target_link_libraries(tilebeam_hosts PUBLIC tilebeam PRIVATE ${libraries})
