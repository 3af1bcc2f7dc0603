#pragma once

#include "runtime/goals/objective.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// Gives an objective's exact cost in a solution, whose gauges may have been left too high.
class Meter {
 public:
  explicit Meter(const Objective& objective) : objective_(objective), costs_(objective) {
    if (objective.first_gauge < objective.gauges.user_variables())
      gauges_.emplace(objective.gauges);
  }

  const Costs& costs() const { return costs_; }
  /// It turns the gauges down as far as they go.
  Int128 read(Assignment& solution);

 private:
  const Objective& objective_;
  Costs costs_;
  std::optional<Propagator> gauges_;
};

}  // namespace tsat::runtime
