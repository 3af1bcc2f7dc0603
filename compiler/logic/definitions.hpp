// The background clauses of variables that are not boolean.
#pragma once

#include "compiler/logic/domain.hpp"

namespace tsat::compiler {

/// Says that a new variable has exactly one value.
void define_domain(ClauseWriter writer, Declared variable);

/// Makes `equality` hold just when `bound` does and the next bound does not.
void define_equality(ClauseWriter writer, Literal equality, Literal bound);

}  // namespace tsat::compiler
