#pragma once

#include <optional>

#include "runtime/linear/simplex.hpp"

namespace tsat::runtime {

/// Farkas's proof that rows cannot all hold, in whole numbers. So many times each row, added up,
/// needs `short_by` more than the columns' bounds allow.
struct Certificate {
  std::vector<std::pair<RowId, std::int64_t>> rows;
  std::vector<std::pair<ColumnId, std::int64_t>>
      left_over;  ///< the coefficients that do not cancel
  std::int64_t short_by = 0;
};

/// Makes the multipliers whole and small, and checks them in exact arithmetic. There is no
/// certificate if that fails, however sure the simplex method was.
std::optional<Certificate> certify(const Relaxation& relaxation, std::span<const Bounds> bounds,
                                   std::span<const std::pair<RowId, double>> proposal);

}  // namespace tsat::runtime
