#pragma once

#include "compiler/language/evaluator.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Carries out one item of a `show` statement.
void add_show(ProgramBuilder& builder, Evaluator& evaluator, const Node& item);

}  // namespace tsat::compiler
