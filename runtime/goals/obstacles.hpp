#pragma once

#include "runtime/control.hpp"
#include "runtime/solution.hpp"

namespace tsat::runtime {

/// A formula, and then a constraint for each goal in order of rank: a wish, or that an objective is
/// at its best.
class Ranking {
 public:
  explicit Ranking(const Formula& formula) : all_(formula), first_goal_(formula.constraints()) {}

  /// `ids` are the names of the constraints of `wishes`.
  void add_wishes(const Formula& wishes, std::span<const ConstraintId> ids);
  /// The next objective, given its gauges and its cap.
  void add_objective(Formula gauges, const Formula& cap);

  /// Finds what stands against each refused wish, from the first on, until it has done several
  /// times the work of a solve or the control says stop.
  void find_obstacles(Solution& solution, Control& control) const;

 private:
  struct Goal {
    bool is_wish;
    std::size_t number;
  };

  Obstacle obstacle_in(std::span<const ConstraintId> core, ConstraintId refused) const;

  Formula all_;
  std::size_t first_goal_;
  std::vector<Goal> goals_;
  std::size_t objectives_ = 0;
};

}  // namespace tsat::runtime
