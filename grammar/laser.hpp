#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

/// A rectangle of `.`, `#`, `/`, `\`, `-` and `|`, as places in its source.
struct LaserGrid {
  std::vector<Offset> rows;  ///< where each starts
  std::uint32_t columns = 0;
};

/// Reads a file of laser grids, case by case. Throws `InputError` at whatever does not fit.
class LaserReader {
 public:
  explicit LaserReader(const Source& source);

  std::optional<LaserGrid> read_case();

 private:
  const Source& source_;
  Offset offset_ = 0;
  bool is_bare_ = false;  // one grid with no numbers
  Span count_span_;
  std::uint64_t cases_ = 1;
  std::uint64_t cases_read_ = 0;
};

}  // namespace tsat::grammar
