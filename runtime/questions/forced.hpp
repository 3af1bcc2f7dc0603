#pragma once

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// The user's literals that hold in every solution, in order, given one.
Buffer<Literal> forced_literals(const Formula& formula, Assignment solution, Control& control);

}  // namespace tsat::runtime
