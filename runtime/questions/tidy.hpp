#pragma once

#include "runtime/engine/decide.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

enum class Tidying : std::uint8_t { tidy, as_found };

/// The walker's solution with nothing on that could go off alone, or that only other needless
/// things need, and with the earlier literals of a clause favoured. It never asks the engine. If it
/// is stopped, the result is still a solution.
Assignment tidy(Walker&& walker, Control& control);
Assignment tidy(const Formula& formula, Assignment solution, Control& control);

/// `find_verdict` and then `tidy`, but often in one.
Verdict find_tidy_verdict(const Formula& formula, Control& control, const ProofSink& proof);

}  // namespace tsat::runtime
