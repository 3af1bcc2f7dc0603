#pragma once

#include "cli/options.hpp"

namespace tsat::cli {

/// Carries out a command, and returns its exit code. Throws `Error`, `Stopped` or `ReaderLeft`.
int run(const Options& options);

bool wants_color(ColorChoice choice, bool is_terminal);
/// Prints errors or warnings on standard error.
void print_diagnostics(const std::vector<Diagnostic>& diagnostics, ColorChoice choice);

}  // namespace tsat::cli
