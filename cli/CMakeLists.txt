add_executable(tsat_cli destination.cpp main.cpp monitor.cpp options.cpp run.cpp signals.cpp)
tsat_configure(tsat_cli)
target_link_libraries(tsat_cli PRIVATE tsat::tsat CLI11::CLI11 fmt::fmt)
set_target_properties(tsat_cli PROPERTIES OUTPUT_NAME tsat RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
