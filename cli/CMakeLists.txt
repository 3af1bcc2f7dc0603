add_executable(tsat_cli
  destination.cpp flag_names.cpp last_resort.cpp main.cpp monitor.cpp options.cpp paths.cpp run.cpp signals.cpp)
tsat_configure(tsat_cli)
target_link_libraries(tsat_cli PRIVATE tsat::tsat CLI11::CLI11 fmt::fmt-header-only)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT TSAT_SANITIZE)
  # Loading the C++ runtime would take longer than solving a small model.
  target_link_options(tsat_cli PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endif()
set_target_properties(tsat_cli PROPERTIES OUTPUT_NAME tsat RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
