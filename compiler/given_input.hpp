#pragma once

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Makes each value of a JSON configuration a constraint, which is cited at its line.
void add_given(ProgramBuilder& builder, const Source& json);

}  // namespace tsat::compiler
