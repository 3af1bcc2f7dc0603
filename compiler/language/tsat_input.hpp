#pragma once

#include "compiler/language/parameters.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Compiles a `.tsat` source. Throws one `InputError` with its errors, up to twenty.
void add_tsat(ProgramBuilder& builder, Parameters& parameters, const SourcePtr& source);

/// Compiles a source that is one formula, which explanations cite by the source's name alone.
void add_assumption(ProgramBuilder& builder, const SourcePtr& source);

}  // namespace tsat::compiler
