cmake_minimum_required(VERSION 3.22)
project(embed LANGUAGES CXX)

# Use an installed tsat, or build one from a git repository with -DTSAT_GIT_URL=….
if(TSAT_GIT_URL)
  set(TSAT_GIT_TAG main CACHE STRING "The branch, tag or commit of tsat to build")
  include(FetchContent)
  FetchContent_Declare(tsat GIT_REPOSITORY ${TSAT_GIT_URL} GIT_TAG ${TSAT_GIT_TAG})
  FetchContent_MakeAvailable(tsat)
else()
  find_package(tsat 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE tsat::tsat)
