#pragma once

#include "runtime/adjacency.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// For each literal's code, the literals that it implies.
using ImplicationGraph = Adjacency<Literal>;

ImplicationGraph implication_graph(std::span<const Pair> pairs, std::size_t variables,
                                   const Control& control);

enum class ComponentId : std::uint32_t {};

/// The strongly connected component of each literal, by its code. No edge leads to a component
/// with a higher id.
Buffer<ComponentId> strong_components(const ImplicationGraph& graph);

}  // namespace tsat::runtime
