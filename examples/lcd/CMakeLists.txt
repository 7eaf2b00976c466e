# The simulated panel is a library, so that the tests can put it to harder use.
add_library(tilebeam_panel STATIC panel.c driver.c)
target_include_directories(tilebeam_panel PUBLIC .)
target_link_libraries(tilebeam_panel PUBLIC tilebeam::tilebeam)

add_executable(example-lcd main.c)
target_link_libraries(example-lcd PRIVATE tilebeam_panel)
add_test(NAME examples/lcd COMMAND example-lcd)
