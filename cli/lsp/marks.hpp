// Errors, conflicts and findings as the protocol's diagnostics.
#pragma once

#include "cli/lsp/snapshot.hpp"

namespace tsat::cli::lsp {

/// By the name of their file.
using Marks = std::map<std::string, std::vector<json>>;

/// Those of no file that has been read go to `root`. A fix is kept as the mark's `data`.
Marks marks_of(const std::vector<Diagnostic>& errors, const Snapshot& files,
               const std::string& root);
/// The same for what stopped a model from loading. A missing parameter and a limit are one quiet
/// note.
Marks marks_of_failed_load(std::vector<Diagnostic> errors, const Snapshot& files,
                           const std::string& root);
Marks marks_of_conflict(const Answer& answer, const Snapshot& files, const Control& control);
Marks marks_of(const std::vector<Finding>& findings, const Snapshot& files);
/// At the start of a file.
Marks quiet_note(const std::string& file, const std::string& message);

/// An answer's text, for a narrow window.
std::string text_of(const Answer& answer, const Control& control);

/// Adds those of `more` that are not there yet. Of two errors at one place, the first stays.
void merge(Marks& marks, const Marks& more);

}  // namespace tsat::cli::lsp
