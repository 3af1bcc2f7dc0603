#pragma once

#include "runtime/explain/rotation.hpp"
#include "runtime/linear/sum.hpp"

namespace tsat::runtime {

/// A conflict that adds up.
struct Shortage {
  Sum sum;
  /// Of each constraint. The sum cites those that are not removed, and a solution of the others was
  /// found for each that is necessary.
  Buffer<CoreStatus> status;

  Constraints constraints() const;
};

/// Looks for one within a budget that suits the formula, or until the control says stop.
std::optional<Shortage> find_shortage(const Formula& formula, Control& control);
/// Then also drops constraints from it for as long as the rest have one too.
std::optional<Shortage> least_shortage(const Formula& formula, Control& control);

}  // namespace tsat::runtime
