#pragma once

#include <map>
#include <vector>

#include "runtime/assignment.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// An objective's value in a solution, and how good it could be at best.
struct Score {
  std::int64_t value;
  std::int64_t bound;
};

/// What a wish cannot hold with.
struct Obstacle {
  Constraints constraints{};
  Constraints wishes{};                   ///< granted before it
  std::vector<std::size_t> objectives{};  ///< places in the scores; each is kept at its best
  bool is_minimal = false;
};

/// A solution, and how it meets the goals.
struct Solution {
  Assignment values;
  Constraints refused{};
  Constraints undecided{};  ///< the run was stopped before it knew whether they can hold
  std::vector<Score> scores{};
  std::map<ConstraintId, Obstacle> obstacles{};  ///< of the refused wishes that got a reason
  bool is_optimal = false;
};

}  // namespace tsat::runtime
