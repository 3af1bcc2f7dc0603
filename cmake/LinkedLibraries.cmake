# What a program that links tsat must link too. The installed package includes this file as well.

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibLZMA REQUIRED)

# These two come with no CMake package.
function(tsat_import name header)
  if(TARGET tsat::${name})
    return()
  endif()
  find_path(TSAT_${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(TSAT_${name}_LIBRARY ${name} REQUIRED)
  add_library(tsat::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(tsat::${name} PROPERTIES
    IMPORTED_LOCATION "${TSAT_${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${TSAT_${name}_INCLUDE_DIR}")
endfunction()

tsat_import(cadical cadical.hpp)
tsat_import(utf8proc utf8proc.h)
