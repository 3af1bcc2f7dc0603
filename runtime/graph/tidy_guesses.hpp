#pragma once

#include <optional>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// A tidy solution of a formula's pairs, straight from their implication graph. It grows and prunes
/// by the same rules as `tidy`. There is none if they have no solution, or if the guesses waste too
/// much. If it is stopped once it has a solution, it returns that.
std::optional<Assignment> guess_tidily(const Formula& formula, Control& control);

}  // namespace tsat::runtime
