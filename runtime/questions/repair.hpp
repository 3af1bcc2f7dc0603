#pragma once

#include <optional>
#include <vector>

#include "runtime/explain/explainer.hpp"
#include "runtime/goals/grid.hpp"
#include "runtime/solution.hpp"

namespace tsat::runtime {

struct Drop {
  ConstraintId constraint;
  std::optional<Reason> conflict{};  ///< of this constraint with some that are kept
};

struct Repair {
  std::vector<Drop> drops;  ///< in source order
  bool is_complete = true;  ///< if not, the run was stopped before it knew all of them
  /// If the fewest were asked for: no repair drops less than this.
  std::optional<std::size_t> bound;
};

struct RepairTask {
  const IdSet<ConstraintId>& is_protected;
  bool fewest = false;
  bool explain = true;
  std::span<const Grid> grids{};
};

struct RepairResult {
  Repair repair{};
  Formula rest{};  ///< in which the dropped constraints say nothing
  /// Of `rest`, unless the run was stopped first. After a stop it has just the user variables.
  std::optional<Assignment> solution{};
  bool is_hopeless = false;  ///< the protected constraints clash among themselves
  std::optional<Reason> protected_conflict{};
};

/// Finds a minimal set of constraints to drop from an unsatisfiable formula: the fewest, or else
/// the last single one that is enough, or else each that cannot hold with the protected ones and
/// those kept before it.
RepairResult repair(const Formula& formula, const RepairTask& task, Control& control);

}  // namespace tsat::runtime
