#pragma once

#include <vector>

#include "runtime/literal.hpp"

namespace tsat::runtime {

/// Dimensions that have the same indices share one.
enum class AxisId : std::uint32_t {};

/// An array of variables, row by row, each of some consecutive bits.
struct Grid {
  struct Dimension {
    AxisId axis;
    std::size_t size;
  };
  Variable first;
  std::size_t bits;
  std::vector<Dimension> dimensions;

  std::size_t cells() const {
    std::size_t count = 1;
    for (const Dimension& dimension : dimensions) count *= dimension.size;
    return count;
  }
};

}  // namespace tsat::runtime
