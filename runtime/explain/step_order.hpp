#pragma once

#include "runtime/explain/proof.hpp"

namespace tsat::runtime {

/// Reorders each run of derivations so that it follows one line of reasoning to its end before it
/// starts the next. Propagation finds them breadth first, which reads as a jumble.
void untangle_steps(Proof& proof, std::size_t variables);

}  // namespace tsat::runtime
