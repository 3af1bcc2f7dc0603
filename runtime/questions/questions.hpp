#pragma once

#include <functional>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

// Each question here starts from a `solution` of the formula.

/// The user's literals that hold in every solution, in order.
Buffer<Literal> forced_literals(const Formula& formula, Assignment solution, Control& control);

/// Calls `visit` once for each solution over the `shown` variables, until it returns false.
void for_each_solution(const Formula& formula, std::span<const Variable> shown, Assignment solution,
                       Control& control, const std::function<bool(const Assignment&)>& visit);

}  // namespace tsat::runtime
