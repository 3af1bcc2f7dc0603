#pragma once

#include "runtime/linear/relaxation.hpp"

namespace tsat::runtime {

/// Literals of which at most one holds: by one constraint, or else by a clause for each pair.
struct Clique {
  std::vector<Literal> members;
  ConstraintId by = background;
  std::vector<Exclusion> exclusions{};
};

/// Covers the exclusions greedily with cliques, and returns those of three literals or more. It
/// gives up on the rest after work that is linear in their number.
std::vector<Clique> find_cliques(std::span<const Exclusion> exclusions, std::size_t variables,
                                 Control& control);

}  // namespace tsat::runtime
