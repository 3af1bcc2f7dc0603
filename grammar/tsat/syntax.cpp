#include "grammar/tsat/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tsat::grammar {

bool is_reserved(std::string_view word) {
  constexpr std::size_t longest = std::ranges::max(keywords, {}, &std::string_view::size).size();
  if (word.size() < 2 || word.size() > longest || is_digit(word.back())) return false;
  return std::ranges::any_of(
      keywords, [&](std::string_view each) { return each[0] == word[0] && each == word; });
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

std::string without_gaps(const Source& source, Span span, std::span<const Span> gaps) {
  std::string line;
  for (auto gap = std::ranges::upper_bound(gaps, span.begin, {}, &Span::end);
       gap != gaps.end() && gap->begin < span.end; ++gap) {
    if (span.begin < gap->begin) line += source.text({span.begin, gap->begin});
    line.erase(line.find_last_not_of(" \t") + 1);
    if (!line.empty()) line += ' ';
    span.begin = static_cast<Offset>(
        std::min<std::size_t>(source.text().find_first_not_of(" \t", gap->end), span.end));
  }
  return line.append(source.text(span));
}

}  // namespace tsat::grammar
