include(${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake)
if(tsat_lacks)
  message(FATAL_ERROR "${tsat_lacks}")
endif()

# Headers only, so they are needed just to build tsat itself.
find_package(fmt REQUIRED) # its shared library would bring in the C++ runtime, and slow every start
find_package(pegtl 3.2 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(CLI11 REQUIRED)
find_path(TSAT_simde_INCLUDE_DIR simde/x86/sse2.h REQUIRED) # SSE2's operations on any processor
