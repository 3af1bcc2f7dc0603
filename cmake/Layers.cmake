# A file is small beside the headers that it reads, so the files of a folder are compiled as one.
function(tsat_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${TSAT_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  # GCC takes each of those files for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# Gives one of our own targets its standard, warnings and sanitizers.
function(tsat_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -fno-semantic-interposition
                         $<$<BOOL:${TSAT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # false alarms in std::string: GCC bug 105329
  endif()
  tsat_compile_by_folder(${target})
  if(TSAT_BUILD_FUZZERS)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(TSAT_SANITIZE)
    target_compile_definitions(${target} PRIVATE TSAT_SANITIZED _GLIBCXX_ASSERTIONS)
    target_compile_options(${target} PRIVATE -fsanitize=${TSAT_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${TSAT_SANITIZE})
  endif()
endfunction()

# Each folder is one layer. Their objects make up the one library, which is all that is installed.
function(tsat_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES")
  add_library(tsat_${name} OBJECT ${layer_SOURCES})
  tsat_configure(tsat_${name})
  target_link_libraries(tsat_${name} PUBLIC ${layer_USES})
endfunction()
