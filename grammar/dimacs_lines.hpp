// Nearly every line of a large binary DIMACS file is `a b 0`. This reads a run of just those lines,
// both numbers at once, and leaves all else, errors included, to the grammar.
#pragma once

#include <simde/x86/sse2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tsat::grammar {

struct PlainLiteral {
  std::uint32_t variable;
  bool negative;
};

/// A bit for each of 32 bytes that is a space, a control character or not ASCII.
inline std::uint32_t gaps_from(const char* place) {
  const auto in_sixteen = [](const char* first) {
    return static_cast<std::uint32_t>(simde_mm_movemask_epi8(
        simde_mm_cmplt_epi8(simde_mm_loadu_si128(first), simde_mm_set1_epi8(' ' + 1))));
  };
  return in_sixteen(place) | in_sixteen(place + 16) << 16U;
}

/// The values of one to eight characters as digits, after enough zeros to make eight.
inline std::int64_t padded_digits(const char* first, std::uint32_t count) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, first, sizeof bytes);
  return static_cast<std::int64_t>((bytes ^ 0x3030'3030'3030'3030U) << (64 - 8 * count));
}

/// The numbers that two such spell, or zeros if any is no digit.
inline std::array<std::uint32_t, 2> two_numbers(std::int64_t first, std::int64_t second) {
  const simde__m128i digits = simde_mm_set_epi64x(second, first);
  if (simde_mm_movemask_epi8(simde_mm_adds_epu8(digits, simde_mm_set1_epi8(0x80 - 10))) != 0)
    return {};
  const simde__m128i twos =
      simde_mm_srli_epi16(simde_mm_mullo_epi16(digits, simde_mm_set1_epi16(10 << 8 | 1)), 8);
  const simde__m128i fours = simde_mm_madd_epi16(twos, simde_mm_set1_epi32(1 << 16 | 100));
  const simde__m128i eights = simde_mm_madd_epi16(simde_mm_packs_epi32(fours, fours),
                                                  simde_mm_set1_epi32(1 << 16 | 10'000));
  return std::bit_cast<std::array<std::uint32_t, 2>>(simde_mm_cvtsi128_si64(eights));
}

/// Calls `add(a, b)` for each plain line from `begin` that starts before `end`, while its variables
/// are at most `variables`. A line `a 0` gives its literal twice. Returns where it stopped.
template <typename Add>
std::size_t read_plain_lines(std::string_view text, std::size_t begin, std::size_t end,
                             std::uint32_t variables, Add add) {
  constexpr std::size_t looked_at = 32;
  constexpr std::uint32_t most_digits = 8;
  if (text.size() < looked_at || std::endian::native != std::endian::little) return begin;
  const char* const last = text.data() + std::min(end, text.size() - looked_at);
  const char* line = text.data() + begin;
  while (line < last) {
    const std::uint32_t gaps = gaps_from(line);
    const auto first_end = static_cast<std::uint32_t>(std::countr_zero(gaps));
    const bool is_first_negative = line[0] == '-';
    const std::uint32_t first_digits = first_end - (is_first_negative ? 1 : 0);
    if (first_digits - 1 >= most_digits || line[first_end] != ' ') break;

    std::uint32_t second_begin = first_end + 1;
    auto second_end = static_cast<std::uint32_t>(std::countr_zero(gaps & (gaps - 1)));
    if (line[second_begin] == '0') [[unlikely]] {
      second_begin = 0;
      second_end = first_end;
    }
    const bool is_second_negative = line[second_begin] == '-';
    const std::uint32_t second_digits = second_end - second_begin - (is_second_negative ? 1 : 0);
    if (second_digits - 1 >= most_digits) break;

    const std::string_view ending(line + second_end, 4);
    const char* next = line + second_end + 3;
    if (!ending.starts_with(" 0\n")) {
      if (ending != " 0\r\n") break;
      ++next;
    }
    const auto [first, second] =
        two_numbers(padded_digits(line + first_end - first_digits, first_digits),
                    padded_digits(line + second_end - second_digits, second_digits));
    if (first - 1 >= variables || second - 1 >= variables) break;
    add(PlainLiteral{first, is_first_negative}, PlainLiteral{second, is_second_negative});
    line = next;
  }
  return static_cast<std::size_t>(line - text.data());
}

}  // namespace tsat::grammar
