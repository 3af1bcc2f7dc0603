#pragma once

#include <optional>

#include "runtime/assignment.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// Whether values for all the variables, helpers too, satisfy every clause.
bool satisfies(const Formula& formula, const Assignment& values);

/// Finds the constraints that values for the user's variables break, in linear time.
class Checker {
 public:
  explicit Checker(const Formula& formula);

  Constraints broken_by(const Assignment& values, Control& control);

 private:
  bool holds(ConstraintId id, const Assignment& values);

  const Formula& formula_;
  std::optional<Propagator> propagator_;  // only for a formula with helpers
};

}  // namespace tsat::runtime
