#pragma once

#include <optional>
#include <span>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"

namespace tsat::runtime {

/// Solves binary clauses in linear time. A variable that does not occur is false.
std::optional<Assignment> solve_pairs(std::span<const Pair> pairs, std::size_t variables,
                                      const Control& control);

}  // namespace tsat::runtime
