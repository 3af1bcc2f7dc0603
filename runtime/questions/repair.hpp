#pragma once

#include <optional>
#include <vector>

#include "runtime/assignment.hpp"
#include "runtime/explain/explainer.hpp"

namespace tsat::runtime {

struct Drop {
  ConstraintId constraint;
  Reason conflict;  ///< of this constraint with some that are kept
};

struct Repair {
  std::vector<Drop> drops;  ///< in source order
  Formula rest;             ///< the constraints that are kept
  /// Instead of those, a conflict among the protected constraints.
  std::optional<Reason> protected_conflict;
};

/// Finds a minimal set of constraints to drop from an unsatisfiable formula: the last single one
/// that is enough, or else each that cannot hold with the protected ones and those kept before it.
Repair repair(const Formula& formula, const IdSet<ConstraintId>& is_protected, Control& control);

}  // namespace tsat::runtime
