tsat_add_layer(grammar
  USES tsat_sources taocpp::pegtl
  SOURCES
    csv.cpp
    dimacs.cpp
    katu.cpp
    laser.cpp
    tsat/habits.cpp
    tsat/parser.cpp
    tsat/syntax.cpp
    tsat/syntax_errors.cpp
    tsat/tokens.cpp
    tsat/tree_builder.cpp)
