#include "grammar/tsat/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grammar/unicode.hpp"

namespace tsat::grammar {

bool is_reserved(std::string_view word) {
  static constexpr std::array<std::string_view, 16> reserved{
      "and", "else", "enum", "false", "for",    "if",   "in",  "let",
      "not", "null", "or",   "param", "prefer", "true", "var", "xor"};
  if (word.size() < 2 || word.size() > 6 || is_digit(word.back())) return false;
  return std::ranges::any_of(
      reserved, [&](std::string_view each) { return each[0] == word[0] && each == word; });
}

bool is_plain_name(std::string_view name) {
  return name_length(name) == name.size() && !is_reserved(name);
}

std::string spell_name(std::string_view name) {
  return is_plain_name(name) ? std::string(name) : fmt::format("`{}`", name);
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const auto special = std::ranges::find_if(
        text, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; });
    out.append(text.begin(), special);
    text = {special, text.end()};
    if (text.empty()) break;
    const std::string_view character = first_character(text);
    const char32_t code = code_point(character);
    if (code == '"' || code == '\\') {
      out.append("\\").append(character);
    } else if (code == '\n') {
      out += "\\n";
    } else if (code <= 0x9F) {  // the controls, which a terminal would obey
      out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      out += is_utf8(character) ? character : "\uFFFD";
    }
    text.remove_prefix(character.size());
  }
  out += '"';
}

std::string spell_string(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '{' || c == '}' ? 2 : 1, c);
  std::string spelled;
  append_json_string(spelled, doubled);
  return spelled;
}

std::size_t quoted_length(std::string_view text) {
  const char opener = text.front();
  if (opener != '#' && opener != '`' && opener != '"') return 0;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '\n' || text[i] == '\r') return i;
    if (opener != '#' && text[i] == opener) return i + 1;
    if (opener == '"' && text[i] == '\\') ++i;
  }
  return text.size();
}

std::string Tree::spelling(Span span) const {
  std::string line;
  for (auto gap = std::ranges::upper_bound(gaps, span.begin, {}, &Span::end);
       gap != gaps.end() && gap->begin < span.end; ++gap) {
    if (span.begin < gap->begin) line += source->text({span.begin, gap->begin});
    if (!line.empty() && line.back() != ' ') line += ' ';
    span.begin = std::min(gap->end, span.end);
  }
  return line.append(source->text(span));
}

}  // namespace tsat::grammar
