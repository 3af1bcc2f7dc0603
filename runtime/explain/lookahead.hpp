#pragma once

#include <optional>

#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// Of the literals that `literal` leads to, the one nearest to a clash that still brings it about
/// alone. `literal` itself if it leads to no clash.
Literal nearest_failure(Propagator& propagator, Literal literal);

/// The open user literal that seems best to suppose in a proof: one that fails soon, or else one
/// whose two values both have many consequences.
std::optional<Literal> most_telling_literal(Propagator& propagator);

}  // namespace tsat::runtime
