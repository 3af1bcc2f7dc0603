#pragma once

#include "runtime/engine/engine.hpp"
#include "runtime/graph/kernel.hpp"

namespace tsat::runtime {

/// The work of a verdict that its explanation need not do again.
struct Clues {
  Constraints shortage{};          ///< if counting ruled a solution out
  std::optional<Kernel> kernel{};  ///< if the binary clauses did
};

struct Verdict {
  std::optional<Assignment> solution{};  ///< a variable that does not occur is false
  Clues clues{};
};

/// Decides the whole formula. If it has no solution and no shortage was found, `proof` receives a
/// DRAT refutation. The formula's `kernel` may be given, if it has been made already.
Verdict find_verdict(const Formula& formula, Control& control, const ProofSink& proof = {},
                     Counting counting = Counting::on, std::optional<Kernel> kernel = {});

inline std::optional<Assignment> decide(const Formula& formula, Control& control) {
  return find_verdict(formula, control).solution;
}

/// Gives values to the helpers past the first `known` variables, for which some must exist.
Assignment with_more_helpers(Formula formula, const Assignment& solution, std::size_t known,
                             Control& control);

}  // namespace tsat::runtime
