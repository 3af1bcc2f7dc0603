#pragma once

#include <cstdint>
#include <utility>

namespace tsat::runtime {

/// Holds any product of two 64-bit integers, so that sums of weights need no checks on the way.
__extension__ using Int128 = __int128;

constexpr Int128 magnitude(Int128 number) { return number < 0 ? -number : number; }

/// So does its negation.
constexpr bool fits_64_bits(Int128 number) { return magnitude(number) <= INT64_MAX; }

constexpr Int128 greatest_common_divisor(Int128 a, Int128 b) {
  while (b != 0 && a != 1) a = std::exchange(b, a % b);
  return magnitude(a);
}

/// Rounds down. The divisor is positive.
constexpr Int128 floor_divide(Int128 number, Int128 divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

}  // namespace tsat::runtime
