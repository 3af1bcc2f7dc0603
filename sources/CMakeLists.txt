tsat_add_layer(sources
  USES BZip2::BZip2 fmt::fmt-header-only LibLZMA::LibLZMA tsat::utf8proc tsat::zstd
       ZLIB::ZLIB
  SOURCES
    diagnostic.cpp
    load.cpp
    open_file.cpp
    options.cpp
    source.cpp
    unicode.cpp
    unpack.cpp
    wording.cpp)
