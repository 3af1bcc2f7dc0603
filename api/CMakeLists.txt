add_library(tsat STATIC
  analyse.cpp answer.cpp asking.cpp builder.cpp conversions.cpp errors.cpp goals.cpp inputs.cpp judge.cpp linting.cpp
  listing.cpp model.cpp solving.cpp values.cpp writing.cpp)
add_library(tsat::tsat ALIAS tsat)
tsat_configure(tsat)
target_compile_definitions(tsat PRIVATE TSAT_VERSION="${PROJECT_VERSION}")
target_include_directories(tsat PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
foreach(layer sources grammar runtime compiler report)
  target_link_libraries(tsat PRIVATE $<BUILD_INTERFACE:tsat_${layer}>)
endforeach()
target_link_libraries(tsat PRIVATE
  BZip2::BZip2 LibLZMA::LibLZMA Threads::Threads tsat::cadical tsat::coin
  tsat::pugixml tsat::utf8proc tsat::zstd ZLIB::ZLIB)
