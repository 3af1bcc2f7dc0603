#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace tsat::grammar {

constexpr std::uint32_t not_plain = UINT32_MAX;

/// Reads one to eight digits and a space, all at once. For anything else it returns `not_plain` and
/// stays put. Nine bytes must be there to look at.
inline std::uint32_t read_plain_number(const char*& next) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, next, sizeof bytes);
  if constexpr (std::endian::native == std::endian::big) bytes = __builtin_bswap64(bytes);

  bytes ^= 0x3030'3030'3030'3030U;  // digits become their values, and all else 10 or more
  const std::uint64_t others = ((bytes + 0x7676'7676'7676'7676U) | bytes) & 0x8080'8080'8080'8080U;
  const auto digits = static_cast<unsigned>(std::countr_zero(others)) / 8;
  if (digits == 0 || next[digits] != ' ') return not_plain;
  next += digits + 1;

  bytes <<= 64 - 8 * digits;
  bytes = (bytes * 2561 >> 8U) & 0x00FF'00FF'00FF'00FFU;      // pairs of digits
  bytes = (bytes * 6553601 >> 16U) & 0x0000'FFFF'0000'FFFFU;  // fours
  return static_cast<std::uint32_t>(bytes * 42949672960001U >> 32U);
}

}  // namespace tsat::grammar
