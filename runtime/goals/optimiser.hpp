#pragma once

#include "runtime/goals/grid.hpp"
#include "runtime/goals/strategy.hpp"

namespace tsat::runtime {

struct Optimum {
  Standing standing;
  /// The formula, without what no solution as good as the first one needs. It has the same
  /// variables.
  Formula narrowed;
};

/// Where an objective stands before any search, among so many variables.
Standing first_standing(const Objective& objective, const Assignment& solution,
                        std::size_t variables);

/// Improves on a solution of the formula, which includes the objective's gauges, until it has
/// proved one the best or the control says stop. Only the user variables of `solution` are looked
/// at.
Optimum optimise(const Formula& formula, const Objective& objective, const Assignment& solution,
                 std::span<const Grid> grids, Control& control);

}  // namespace tsat::runtime
