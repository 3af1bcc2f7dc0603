#pragma once

#include <functional>

#include "runtime/adjacency.hpp"
#include "runtime/control.hpp"
#include "runtime/excerpt.hpp"

namespace tsat::runtime {

/// Looks for a core in ever wider circles round one constraint, so a small one costs little.
class Vicinity {
 public:
  explicit Vicinity(const Formula& formula);

  /// Among the constraints that are allowed. It gives up at a fraction of the formula.
  std::optional<Constraints> core_round(ConstraintId centre,
                                        const std::function<bool(ConstraintId)>& is_allowed,
                                        Control& control);
  /// In looks at a literal.
  std::size_t work() const { return work_; }

 private:
  const Formula& formula_;
  Adjacency<ConstraintId> users_;  // of each variable
  Excerpter excerpter_;
  std::size_t work_ = 0;
};

}  // namespace tsat::runtime
