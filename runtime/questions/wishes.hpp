#pragma once

#include "runtime/control.hpp"
#include "runtime/questions/tidy.hpp"
#include "runtime/solution.hpp"

namespace tsat::runtime {

/// Takes the wishes in order, and grants each that can hold with the formula and those before it.
/// A hard one waits while the rest are tried, so that a run that is stopped has the best so far.
/// The values are of the formula with the wishes appended.
Solution grant_wishes(const Formula& formula, const Assignment& solution, const Formula& wishes,
                      Tidying tidying, Control& control);

}  // namespace tsat::runtime
