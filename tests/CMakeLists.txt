find_package(doctest REQUIRED)

set(suites analysis clause_loops command_line data defaults dimacs features files formats formulas goals language layout library
           lint optimiser packed programs public_data puzzles runtime shortages shortcuts stops structure transcripts valued_programs values)
list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)

add_executable(tsat_tests main.cpp ${sources}
  support/beams.cpp support/brute_force.cpp support/cnf.cpp support/conflict_check.cpp
  support/plain_scc.cpp support/plain_uvl.cpp support/proof_check.cpp support/random_program.cpp support/reason_check.cpp
  support/sandbox.cpp support/valued_program.cpp support/world.cpp)
tsat_configure(tsat_tests)
target_compile_definitions(tsat_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  TSAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TSAT_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Full optimisation would take longer to compile than it saves in running.
target_compile_options(tsat_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(tsat_tests PRIVATE
  tsat::tsat doctest::doctest fmt::fmt-header-only nlohmann_json::nlohmann_json taocpp::pegtl tsl::robin_map)
add_dependencies(tsat_tests tsat_cli)

foreach(suite ${suites})
  add_test(NAME ${suite} COMMAND tsat_tests --source-file=*/${suite}_test.cpp)
endforeach()
foreach(suite formulas language library optimiser runtime shortages) # for scripts/check-threads
  add_test(NAME ${suite}_threads CONFIGURATIONS Threads
           COMMAND tsat_tests --source-file=*/${suite}_test.cpp --test-case=*thread*)
  set_tests_properties(${suite}_threads PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
set_tests_properties(public_data PROPERTIES SKIP_REGULAR_EXPRESSION "test cases: +0 ")

# The harness is always compiled, so that it cannot rot, but only Clang can link it.
add_library(tsat_fuzz_harness OBJECT fuzz/harness.cpp)
tsat_configure(tsat_fuzz_harness)
target_link_libraries(tsat_fuzz_harness PUBLIC tsat::tsat)
if(TSAT_BUILD_FUZZERS)
  add_executable(tsat_fuzz)
  target_link_libraries(tsat_fuzz PRIVATE tsat_fuzz_harness -fsanitize=fuzzer)
endif()

add_test(NAME browser COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py $<TARGET_FILE:tsat_cli>)
set_tests_properties(browser PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME language_server COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/editor/server_test.py $<TARGET_FILE:tsat_cli>)
add_test(NAME neovim COMMAND nvim --headless --clean -n --cmd "set runtimepath^=${PROJECT_SOURCE_DIR}/editors/vim"
                             -c "luafile ${CMAKE_CURRENT_SOURCE_DIR}/editor/neovim_test.lua")
set_tests_properties(neovim PROPERTIES
  ENVIRONMENT "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR};XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}"
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})

if(TSAT_BUILD_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME python COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
