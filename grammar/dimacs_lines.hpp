// Nearly every line of a large binary DIMACS file is `a b 0`. This reads a run of just those lines,
// eight digits at a time, and leaves all else, errors included, to the grammar.
#pragma once

#include <algorithm>
#include <string_view>

#include "grammar/plain_number.hpp"

namespace tsat::grammar {

struct PlainLiteral {
  std::uint32_t variable;
  bool negative;
};

inline PlainLiteral read_plain_literal(const char*& next) {
  const bool negative = *next == '-';
  next += static_cast<int>(negative);
  return {read_plain_number(next), negative};
}

/// Calls `add(a, b)` for each plain line from `begin` that starts before `end`, while its variables
/// are at most `variables`. Returns where it stopped.
template <typename Add>
std::size_t read_plain_lines(std::string_view text, std::size_t begin, std::size_t end,
                             std::uint32_t variables, Add add) {
  constexpr std::size_t longest_line = 24;
  if (text.size() < longest_line) return begin;
  const char* const last = text.data() + std::min(end, text.size() - longest_line);
  const char* line = text.data() + begin;
  while (line < last) {
    // Finding the line's end on its own lets the processor start on the next line at once.
    const auto* const feed = static_cast<const char*>(std::memchr(line, '\n', longest_line));
    const char* next = line;
    const PlainLiteral first = read_plain_literal(next);
    const PlainLiteral second = *next == '0' ? first : read_plain_literal(next);
    if (first.variable - 1 >= variables || second.variable - 1 >= variables || *next != '0') break;
    if (feed == nullptr || feed - next != (next[1] == '\r' ? 2 : 1)) break;
    line = feed + 1;
    add(first, second);
  }
  return static_cast<std::size_t>(line - text.data());
}

}  // namespace tsat::grammar
