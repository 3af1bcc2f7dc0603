#include "sources/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tsat::sources {

Diagnostic file_error(std::string file, std::string message, std::string hint) {
  Diagnostic diagnostic;
  diagnostic.kind = ErrorKind::file;
  diagnostic.file = std::move(file);
  diagnostic.message = std::move(message);
  diagnostic.hint = std::move(hint);
  return diagnostic;
}

Diagnostic too_much_text(std::string file) {
  return file_error(std::move(file), "this is past the limit of 4 GiB of text")
      .as(ErrorKind::limit);
}

Diagnostic error_at(const Source& source, Span span, std::string message, std::string hint) {
  Diagnostic diagnostic = file_error(source.name(), std::move(message), std::move(hint));
  const Range range = Locator(source).locate(span);
  diagnostic.kind = ErrorKind::value;
  diagnostic.span = span;
  diagnostic.position = range.begin;
  diagnostic.end = range.end;

  constexpr Offset reach = 1024;  // a generated file may be all one line
  const Offset from = span.begin - std::min(span.begin, reach);
  const std::string_view near = source.text().substr(from, std::size_t{span.end - from} + reach);
  const std::size_t start = near.substr(0, span.begin - from).find_last_of("\r\n") + 1;
  diagnostic.line = near.substr(start, near.find_first_of("\r\n", start) - start);
  diagnostic.line_begin = from + static_cast<Offset>(start);
  return diagnostic;
}

Span word_at(const Source& source, Offset offset) {
  const std::size_t end =
      std::min<std::size_t>(source.text().find_first_of(" \t\r\n", offset), source.size());
  return {offset, static_cast<Offset>(end)};
}

std::string describe_found(const Source& source, Span span) {
  if (span.begin == span.end)
    return span.begin == source.size() ? "the end of the file" : "the end of the line";
  return fmt::format("`{}`", abridged(source.text(span), 30));
}

}  // namespace tsat::sources
