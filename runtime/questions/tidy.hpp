#pragma once

#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

/// The walker's solution with nothing on that could go off alone, or that only other needless
/// things need, and with the earlier literals of a clause favoured. It never asks the engine. If it
/// is stopped, the result is still a solution.
Assignment tidy(Walker&& walker, Control& control);
Assignment tidy(const Formula& formula, Assignment solution, Control& control);

}  // namespace tsat::runtime
