tsat_add_layer(report
  USES tsat_compiler tsat_runtime
  SOURCES
    array_table.cpp
    broken_values.cpp
    contest.cpp
    csv.cpp
    cycle_sketch.cpp
    dimacs.cpp
    dot/conflict_dot.cpp
    dot/graph_dot.cpp
    exhibits.cpp
    explanation.cpp
    goal_rows.cpp
    headline.cpp
    html/cycle_svg.cpp
    html/explanation_html.cpp
    html/goals_html.cpp
    html/html.cpp
    html/laser_svg.cpp
    html/sum_html.cpp
    html/values_html.cpp
    illustration.cpp
    json.cpp
    json_goals.cpp
    json_values.cpp
    laser_view.cpp
    outline.cpp
    output.cpp
    roll_call.cpp
    scc_order.cpp
    shared_values.cpp
    solution_stream.cpp
    step_words.cpp
    sum_outline.cpp
    sum_parts.cpp
    text/answer_text.cpp
    text/columns.cpp
    text/conflict_text.cpp
    text/diagnostic_text.cpp
    text/folding.cpp
    text/goal_text.cpp
    text/laser_text.cpp
    text/lint_text.cpp
    text/order_text.cpp
    text/solution_text.cpp
    text/sum_text.cpp
    tree_rows.cpp
    tsat.cpp)

# The page's HTML, CSS and script are real files, which become string constants.
foreach(kind html css js)
  file(READ html/page.${kind} page_${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/page.${kind})
endforeach()
configure_file(html/assets.hpp.in ${PROJECT_BINARY_DIR}/generated/report/html/assets.hpp @ONLY)
target_include_directories(tsat_report PRIVATE ${PROJECT_BINARY_DIR}/generated)
