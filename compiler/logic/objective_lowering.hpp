#pragma once

#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"
#include "runtime/goals/objective.hpp"

namespace tsat::compiler {

/// Turns an expression into a plain weighted sum, with a gauge for each summand that is no
/// variable. The gauges are numbered from `first_gauge`. It may throw an `UnplacedError`.
runtime::Objective lower_objective(Circuit& circuit, const Names& names, const Linear& expression,
                                   bool is_maximum, std::size_t first_gauge, SizeBudget& budget);

}  // namespace tsat::compiler
