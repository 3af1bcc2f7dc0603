#pragma once

#include "runtime/assignment.hpp"
#include "runtime/clause_index.hpp"
#include "runtime/control.hpp"

namespace tsat::runtime {

/// Adds to `varies` the members of large counts that can trade values with another member. A search
/// would find few of them with each solution, and take a pass over the formula for each.
void find_swappable(const Formula& formula, const ClauseIndex& clauses, const Assignment& solution,
                    IdSet<Variable>& varies, Control& control);

}  // namespace tsat::runtime
