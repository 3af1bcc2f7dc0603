#pragma once

#include "cli/lsp/job.hpp"

namespace tsat::cli::lsp {

/// What the pointer is on.
struct HoverSubject {
  HoverSubject(const Declaration& declaration, const Snapshot& files, const Location& use);

  std::string declaration_line;
  std::string name;    ///< as it is spelled, or empty if it is no variable
  std::string member;  ///< with the indices that follow it
  json range;
};

/// The declaration and, of a variable, its value, and whether that is forced and why.
json hover_on(const HoverSubject& subject, Job::Outcome* outcome, const Control& control);

}  // namespace tsat::cli::lsp
