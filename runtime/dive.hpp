// Solutions by propagation alone.
#pragma once

#include <optional>

#include "runtime/control.hpp"
#include "runtime/partial_assignment.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// All that the propagator holds.
PartialAssignment assignment_of(const Propagator& propagator);

/// What it would hold with some more literals of a solution. It is left as it was.
PartialAssignment consequences_of(Propagator& propagator, std::span<const Literal> literals);

/// Assumes the values of the first variables. False on a clash.
bool assume_values(Propagator& propagator, const Assignment& values, std::size_t variables);

/// Makes each open variable before `end` false, or true if that clashes. It fails if both do.
bool dive(Propagator& propagator, std::size_t end, Control& control);

/// A solution, if a dive from the facts finds one in linear time, from either end.
std::optional<Assignment> dive_for_solution(const Formula& formula, Control& control);

}  // namespace tsat::runtime
