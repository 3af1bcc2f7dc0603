#pragma once

#include <exception>
#include <string>
#include <vector>

#include "sources/source.hpp"
#include "sources/wording.hpp"

namespace tsat::sources {

/// What is wrong with an input, and where. Rendering it is the report's job.
struct Diagnostic {
  bool is_warning = false;
  std::string file;
  Position position{.line = 0, .column = 0};  ///< line 0 is the file as a whole
  std::string message;
  std::string before, marked, after;  ///< the line, round the place to underline
  std::string hint;                   ///< a way out
  std::vector<std::string> notes;
};

Diagnostic error_at(const Source& source, Span span, std::string message, std::string hint = {});
Diagnostic file_error(std::string file, std::string message, std::string hint = {});
Diagnostic too_much_text(std::string file);

struct InputError : std::exception {
  explicit InputError(Diagnostic diagnostic) : diagnostics{std::move(diagnostic)} {}
  explicit InputError(std::vector<Diagnostic> all) : diagnostics(std::move(all)) {}
  const char* what() const noexcept override { return diagnostics.front().message.c_str(); }

  std::vector<Diagnostic> diagnostics;
};

/// The run of characters other than white space that starts at `offset`.
Span word_at(const Source& source, Offset offset);
/// For "found …": the text in backticks, or the end of the line or the file if the span is empty.
std::string describe_found(const Source& source, Span span);

}  // namespace tsat::sources
