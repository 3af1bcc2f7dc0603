# What a program that links tsat must link too. The installed package includes this file as well, so
# nothing here is fatal: `tsat_lacks` says what was not found, and the includer decides.

set(tsat_missing "")
foreach(tsat_package Threads BZip2 LibLZMA ZLIB)
  find_package(${tsat_package} QUIET)
  if(NOT ${tsat_package}_FOUND)
    list(APPEND tsat_missing ${tsat_package})
  endif()
endforeach()

# These come with no CMake package, or not on every system.
function(tsat_import name header)
  if(TARGET tsat::${name})
    return()
  endif()
  find_path(TSAT_${name}_INCLUDE_DIR ${header})
  find_library(TSAT_${name}_LIBRARY ${name})
  if(NOT TSAT_${name}_INCLUDE_DIR OR NOT TSAT_${name}_LIBRARY)
    set(tsat_missing ${tsat_missing} ${name} PARENT_SCOPE)
    return()
  endif()
  add_library(tsat::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(tsat::${name} PROPERTIES
    IMPORTED_LOCATION "${TSAT_${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${TSAT_${name}_INCLUDE_DIR}")
endfunction()

tsat_import(cadical cadical.hpp)
tsat_import(Cbc coin/CbcModel.hpp)
tsat_import(Cgl coin/CglGomory.hpp)
tsat_import(OsiClp coin/OsiClpSolverInterface.hpp)
tsat_import(Osi coin/OsiSolverInterface.hpp)
tsat_import(Clp coin/ClpSimplex.hpp)
tsat_import(CoinUtils coin/CoinError.hpp)
tsat_import(pugixml pugixml.hpp)
tsat_import(utf8proc utf8proc.h)
tsat_import(zstd zstd.h)

if(NOT tsat_missing AND NOT TARGET tsat::coin)
  add_library(tsat::coin INTERFACE IMPORTED GLOBAL)
  target_link_libraries(tsat::coin INTERFACE tsat::Cbc tsat::Cgl tsat::OsiClp tsat::Osi tsat::Clp tsat::CoinUtils)
endif()

set(tsat_lacks "")
if(tsat_missing)
  list(JOIN tsat_missing ", " tsat_missing)
  set(tsat_lacks "tsat needs the development files of: ${tsat_missing}")
endif()
