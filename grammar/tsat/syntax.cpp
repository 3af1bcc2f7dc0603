#include "grammar/tsat/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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
