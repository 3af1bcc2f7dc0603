add_executable(tsat_cli
  destination.cpp flag_names.cpp last_resort.cpp main.cpp monitor.cpp options.cpp paths.cpp run.cpp signals.cpp
  lsp/hover.cpp lsp/job.cpp lsp/marks.cpp lsp/navigation.cpp lsp/server.cpp lsp/snapshot.cpp lsp/text.cpp
  lsp/transport.cpp lsp/workspace.cpp)
tsat_configure(tsat_cli)
target_link_libraries(tsat_cli PRIVATE tsat::tsat CLI11::CLI11 fmt::fmt-header-only nlohmann_json::nlohmann_json)
set_target_properties(tsat_cli PROPERTIES OUTPUT_NAME tsat RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading the C++ runtime, or COIN-OR with LAPACK, would take longer than solving a small model.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT TSAT_SANITIZE)
  target_link_options(tsat_cli PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL LINKER:--gc-sections)
  cmake_path(GET TSAT_Clp_LIBRARY PARENT_PATH folder)
  set(archives libCbc.a libCgl.a libOsiClp.a libOsi.a libClp.a libCoinUtils.a libpugixml.a
               lapack/liblapack.a blas/libblas.a) # as Debian has them
  list(TRANSFORM archives PREPEND ${folder}/)
  file(GLOB found ${archives})
  list(LENGTH found found)
  list(LENGTH archives wanted)
  if(found EQUAL wanted)
    target_sources(tsat_cli PRIVATE lapack_errors.cpp)
    target_link_libraries(tsat_cli PRIVATE ${archives})
    target_link_options(tsat_cli PRIVATE LINKER:--as-needed)
  endif()
endif()
