#include "sources/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sources/unicode.hpp"

namespace tsat::sources {
namespace {

std::string abridged_at_start(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  text.remove_prefix(text.size() - most);
  while (!text.empty() && !starts_character(text.front())) text.remove_prefix(1);
  return "…" + std::string(text);
}

}  // namespace

Diagnostic file_error(std::string file, std::string message, std::string hint) {
  Diagnostic diagnostic;
  diagnostic.file = std::move(file);
  diagnostic.message = std::move(message);
  diagnostic.hint = std::move(hint);
  return diagnostic;
}

Diagnostic too_much_text(std::string file) {
  return file_error(std::move(file), "this is past the limit of 4 GiB of text");
}

Diagnostic error_at(const Source& source, Span span, std::string message, std::string hint) {
  Diagnostic diagnostic = file_error(source.name(), std::move(message), std::move(hint));
  diagnostic.position = Locator(source).locate(span.begin);
  const std::string_view head = source.text().substr(0, span.begin);
  const std::string_view rest = source.text().substr(span.begin);
  const std::string_view line_rest = rest.substr(0, rest.find_first_of("\r\n"));
  const std::size_t length = std::min<std::size_t>(span.end - span.begin, line_rest.size());
  diagnostic.before = abridged_at_start(head.substr(head.find_last_of("\r\n") + 1), 80);
  diagnostic.marked = abridged(line_rest.substr(0, length), 80);
  diagnostic.after = abridged(line_rest.substr(length), 60);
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
