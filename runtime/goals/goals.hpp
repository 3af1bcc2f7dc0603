#pragma once

#include <variant>

#include "runtime/goals/grid.hpp"
#include "runtime/goals/objective.hpp"
#include "runtime/questions/wishes.hpp"

namespace tsat::runtime {

/// What a solution should be like. Each stage matters more than all that follow.
struct Goals {
  /// Some wishes in order, or an objective. The gauges of later objectives come later.
  using Stage = std::variant<Constraints, Objective>;

  const Formula& wishes;
  std::vector<Stage> stages{};
  std::vector<Grid> grids{};
};

struct PursuitOptions {
  Tidying tidying = Tidying::tidy;
  bool explain = true;  ///< say what stands against each refused wish
};

/// Goes from one solution to the best. If it is stopped, it gives the best so far.
Solution pursue(const Formula& formula, Assignment solution, const Goals& goals,
                PursuitOptions options, Control& control);

}  // namespace tsat::runtime
