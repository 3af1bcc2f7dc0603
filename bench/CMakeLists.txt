# Peers and generators are written in their own idiom, so they get none of tsat's warnings.
foreach(program baseline generate library scanf_katu usual_forced usual_lint)
  add_executable(bench_${program} ${program}.cpp)
  target_compile_features(bench_${program} PRIVATE cxx_std_20)
  set_target_properties(bench_${program} PROPERTIES OUTPUT_NAME ${program})
endforeach()
target_link_libraries(bench_library PRIVATE tsat::tsat tsat::cadical)
target_link_libraries(bench_usual_forced PRIVATE tsat::cadical)
target_link_libraries(bench_usual_lint PRIVATE tsat::cadical tsat::pugixml)

add_custom_target(benchmarks DEPENDS
  tsat_cli bench_baseline bench_generate bench_library bench_scanf_katu bench_usual_forced bench_usual_lint)
if(TSAT_BUILD_PYTHON)
  add_dependencies(benchmarks tsat_python)
endif()
