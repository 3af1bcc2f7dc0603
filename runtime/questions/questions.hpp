#pragma once

#include <functional>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

// Each question here starts from a `solution` of the formula.

/// The user's literals that hold in every solution, in order.
Buffer<Literal> forced_literals(const Formula& formula, Assignment solution, Control& control);

/// Calls `visit` once for each solution over the user's variables, until it returns false.
void for_each_solution(const Formula& formula, Assignment solution, Control& control,
                       const std::function<bool(const Assignment&)>& visit);

struct GrantedWishes {
  Assignment solution;
  Constraints refused;  ///< of the wishes
};

/// Takes the wishes in order, and grants each that can hold with the formula and those before it.
GrantedWishes grant_wishes(const Formula& formula, const Assignment& solution,
                           const Formula& wishes, Control& control);

/// The constraints that values for the user's variables break.
Constraints broken_constraints(const Formula& formula, const Assignment& values, Control& control);

}  // namespace tsat::runtime
