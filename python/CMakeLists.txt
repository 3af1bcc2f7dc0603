find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${CMAKE_CURRENT_BINARY_DIR}/tsat)
pybind11_add_module(tsat_python NO_EXTRAS core.cpp)
tsat_configure(tsat_python)
target_link_libraries(tsat_python PRIVATE tsat::tsat)
set_target_properties(tsat_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Another module may bring a CaDiCaL of its own.
  target_link_options(tsat_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS tsat_python DESTINATION tsat COMPONENT python EXCLUDE_FROM_ALL)

foreach(file __init__.py _core.pyi answer.py builder.py data.py errors.py model.py py.typed records.py)
  configure_file(tsat/${file} ${package}/${file} COPYONLY)
endforeach()
