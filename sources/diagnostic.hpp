#pragma once

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "sources/source.hpp"
#include "sources/wording.hpp"

namespace tsat::sources {

enum class ErrorKind : std::uint8_t { syntax, name, value, limit, file, usage };

/// Another place that bears on an error.
struct Related {
  std::string file;
  Range range;
  std::string message;
};

/// What is wrong with an input, and where. Rendering it is the report's job.
struct Diagnostic {
  ErrorKind kind = ErrorKind::value;
  bool is_warning = false;
  std::string file;
  Span span;
  Position position{.line = 0, .column = 0};  ///< line 0 is the file as a whole
  Position end{.line = 0, .column = 0};
  std::string message;
  std::string hint;  ///< a way out
  std::vector<std::string> notes;
  std::vector<Related> related;
  std::optional<std::string> fix;  ///< what to write in place of the span
  /// The span's first line, since the source may be gone by the time that it is shown. It leaves
  /// out what lies very far from the span.
  std::string line;
  Offset line_begin = 0;

  Diagnostic as(ErrorKind other) && {
    kind = other;
    return std::move(*this);
  }
};

/// These are of the kinds `value` and `file`, unless `as` says otherwise.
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
