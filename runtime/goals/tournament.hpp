#pragma once

#include "runtime/goals/strategies.hpp"

namespace tsat::runtime {

/// Deals out turns to the strategies that suit the problem, until the standing is settled or the
/// control says stop. Some best solution must keep `fixed`.
void hold_tournament(const Problem& problem, const PartialAssignment& fixed, Standing& standing,
                     Control& control);

}  // namespace tsat::runtime
