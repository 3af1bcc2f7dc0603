// Nearly every line of a large binary DIMACS file is `a b 0`. This reads a run of just those lines,
// eight digits at a time, and leaves all else, errors included, to the grammar.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tsat::grammar {

struct PlainNumber {
  std::uint32_t variable;  ///< 0 if the text was anything but up to eight digits and a space
  bool negative;
};

inline PlainNumber read_plain_number(const char*& next) {
  const bool negative = *next == '-';
  next += static_cast<int>(negative);
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, next, sizeof bytes);
  if constexpr (std::endian::native == std::endian::big) bytes = __builtin_bswap64(bytes);

  bytes ^= 0x3030'3030'3030'3030U;  // digits become their values, and all else 10 or more
  const std::uint64_t others = ((bytes + 0x7676'7676'7676'7676U) | bytes) & 0x8080'8080'8080'8080U;
  const auto digits = static_cast<unsigned>(std::countr_zero(others)) / 8;
  if (digits == 0 || next[digits] != ' ') return {0, false};
  next += digits + 1;

  bytes <<= 64 - 8 * digits;
  bytes = (bytes * 2561 >> 8U) & 0x00FF'00FF'00FF'00FFU;      // pairs of digits
  bytes = (bytes * 6553601 >> 16U) & 0x0000'FFFF'0000'FFFFU;  // fours
  return {static_cast<std::uint32_t>(bytes * 42949672960001U >> 32U), negative};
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
    const char* next = line;
    const PlainNumber first = read_plain_number(next);
    const PlainNumber second = *next == '0' ? first : read_plain_number(next);
    if (first.variable - 1 >= variables || second.variable - 1 >= variables || *next != '0') break;
    if (next[1] != '\n' && (next[1] != '\r' || next[2] != '\n')) break;
    line = next + (next[1] == '\n' ? 2 : 3);
    add(first, second);
  }
  return static_cast<std::size_t>(line - text.data());
}

}  // namespace tsat::grammar
