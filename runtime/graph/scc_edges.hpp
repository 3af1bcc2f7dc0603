#pragma once

#include <optional>
#include <vector>

#include "runtime/formula.hpp"

namespace tsat::runtime {

struct Edge {
  Literal from;
  Literal to;
  ConstraintId by;

  auto operator<=>(const Edge&) const = default;
};

/// The implications among the literals of some user variables, which are in order. A path through a
/// constraint's helpers is one edge. Nothing if there are more than `most`.
std::optional<std::vector<Edge>> edges_among(const Formula& formula,
                                             std::span<const Variable> variables, std::size_t most);

}  // namespace tsat::runtime
