#pragma once

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// A solution, and the wishes that it does not grant.
struct Solution {
  Assignment values;
  Constraints refused{};
  Constraints undecided{};  ///< the run was stopped before it knew whether they can hold
};

enum class Tidying : std::uint8_t { tidy, as_found };

/// Takes the wishes in order, and grants each that can hold with the formula and those before it.
/// A hard one waits while the rest are tried, so that a run that is stopped has the best so far.
Solution grant_wishes(const Formula& formula, Assignment solution, const Formula& wishes,
                      Tidying tidying, Control& control);

}  // namespace tsat::runtime
