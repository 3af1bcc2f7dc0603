tsat_add_layer(grammar
  USES BZip2::BZip2 fmt::fmt-header-only LibLZMA::LibLZMA taocpp::pegtl tsat::utf8proc tsat::zstd
       ZLIB::ZLIB
  SOURCES
    diagnostic.cpp
    dimacs.cpp
    katu.cpp
    laser.cpp
    load.cpp
    open_file.cpp
    source.cpp
    tsat/habits.cpp
    tsat/parser.cpp
    tsat/syntax.cpp
    tsat/syntax_errors.cpp
    tsat/tree_builder.cpp
    unicode.cpp
    unpack.cpp)
