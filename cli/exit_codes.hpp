#pragma once

#include <csignal>
#include <tsat/tsat.hpp>

namespace tsat::cli {

constexpr int exit_failed = 2;
constexpr int exit_unfinished = 3;
constexpr int exit_reader_left = 128 + SIGPIPE;

constexpr std::string_view unfinished_message =
    "tsat: the time limit passed before the work was finished\n";
constexpr std::string_view interrupted_message = "tsat: interrupted\n";

inline int exit_code(Status status, Format format) {
  if (status == Status::unknown) return exit_unfinished;
  if (format == Format::dimacs) return status == Status::satisfiable ? 10 : 20;
  return status == Status::satisfiable || status == Status::forced ||
                 status == Status::nothing_to_drop || status == Status::ok
             ? 0
             : 1;
}

}  // namespace tsat::cli
