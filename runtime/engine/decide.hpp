#pragma once

#include "runtime/engine/engine.hpp"

namespace tsat::runtime {

struct Verdict {
  std::optional<Assignment> solution{};  ///< a variable that does not occur is false
  Constraints shortage{};                ///< if counting ruled a solution out
};

/// Decides the whole formula. If it has no solution and no shortage was found, `proof` receives a
/// DRAT refutation.
Verdict find_verdict(const Formula& formula, Control& control, const ProofSink& proof = {},
                     Counting counting = Counting::on);

inline std::optional<Assignment> decide(const Formula& formula, Control& control) {
  return find_verdict(formula, control).solution;
}

/// Gives values to the helpers past the first `known` variables, for which some must exist.
Assignment with_more_helpers(Formula formula, const Assignment& solution, std::size_t known,
                             Control& control);

}  // namespace tsat::runtime
