#pragma once

#include <optional>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/graph/implication_graph.hpp"
#include "runtime/graph/kernel.hpp"

namespace tsat::runtime {

struct GraphVerdict {
  std::optional<Assignment> solution;
  bool needed_components = false;  ///< guessing wasted too much, and Tarjan's algorithm took over
};

GraphVerdict solve_graph(const ImplicationGraph& graph);

/// Solves the clauses that a kernel was made of, in linear time. A variable that does not occur is
/// false.
std::optional<Assignment> solve_pairs(const Kernel& kernel, const Control& control);

}  // namespace tsat::runtime
