tsat_add_layer(grammar
  USES tsat_sources taocpp::pegtl tsat::pugixml
  SOURCES
    csv.cpp
    dimacs.cpp
    features/featureide.cpp
    features/uvl.cpp
    features/uvl_lines.cpp
    katu.cpp
    laser.cpp
    tsat/habits.cpp
    tsat/parser.cpp
    tsat/syntax.cpp
    tsat/syntax_errors.cpp
    tsat/tokens.cpp
    tsat/tree_builder.cpp)
target_include_directories(tsat_grammar SYSTEM PUBLIC ${TSAT_simde_INCLUDE_DIR})

# By itself, it is linted by the .clang-tidy of its own folder.
set_source_files_properties(tsat/parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
