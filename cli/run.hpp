#pragma once

#include "cli/options.hpp"

namespace tsat::cli {

/// Carries out a command, and returns its exit code. Throws `Error`, `Stopped` or `ReaderLeft`.
int run(const Options& options);

/// Prints errors as JSON on standard output, and for whoever watches on standard error too, unless
/// that is the same place.
void print_json_errors(const std::vector<Diagnostic>& errors, ColorChoice choice);
/// Prints errors or warnings on standard error.
void print_diagnostics(const std::vector<Diagnostic>& diagnostics, ColorChoice choice);

}  // namespace tsat::cli
