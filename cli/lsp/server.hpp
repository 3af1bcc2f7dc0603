#pragma once

namespace tsat::cli::lsp {

/// Speaks the Language Server Protocol on standard input and output, and returns the exit code.
int serve();

}  // namespace tsat::cli::lsp
