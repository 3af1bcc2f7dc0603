#pragma once

#include <optional>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// A tidy solution of a binary formula, straight from its implication graph. There is none if the
/// formula has no solution, or if the guesses waste too much.
std::optional<Assignment> guess_tidily(const Formula& formula, Control& control);

}  // namespace tsat::runtime
