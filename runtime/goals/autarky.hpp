#pragma once

#include "runtime/partial_assignment.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// What the propagator holds, and the largest autarky among the user variables of `wanted`: values
/// that satisfy every clause which has one of their variables. Any solution stays one with them.
PartialAssignment with_autarky(const Propagator& propagator, const Assignment& wanted);

}  // namespace tsat::runtime
