#pragma once

#include "runtime/engine/engine.hpp"

namespace tsat::runtime {

/// A solution of the whole formula, if it has one; if not, `proof` receives a DRAT refutation.
/// A variable that does not occur is false.
std::optional<Assignment> decide(const Formula& formula, Control& control,
                                 const ProofSink& proof = {});

}  // namespace tsat::runtime
