#pragma once

#include <optional>

#include "runtime/explain/proof.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

struct ProofTask {
  /// What to prove of a satisfiable formula. Without it, the proof is that there is no solution.
  std::optional<Literal> goal{};
  /// A literal in a contradictory SCC, if there is one. It makes a single case enough.
  std::optional<Literal> pivot{};
  /// With this, it gives up soon on a proof of more steps.
  std::optional<std::size_t> few_steps{};
  std::function<bool()> may_go_on;
};

/// Turns a core into steps: propagation from the facts, and cases where that runs dry. Every step
/// is used. Gives up on a wide core that takes too many cases. Leaves the propagator's trail empty.
std::optional<Proof> prove(Propagator& propagator, const ProofTask& task);

}  // namespace tsat::runtime
