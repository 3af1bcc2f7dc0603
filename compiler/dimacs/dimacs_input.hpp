#pragma once

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Adds a DIMACS file, a constraint for each clause. With `relaxed` the clauses overrule the
/// header.
void add_dimacs(ProgramBuilder& builder, const SourcePtr& source, bool relaxed);

}  // namespace tsat::compiler
