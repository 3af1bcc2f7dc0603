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
