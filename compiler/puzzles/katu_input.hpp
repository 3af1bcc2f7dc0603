#pragma once

#include "compiler/program_builder.hpp"
#include "grammar/katu.hpp"

namespace tsat::compiler {

/// Adds the case that `header` starts, a constraint for each line. Its variables are `x0`, `x1`, …
void add_katu_case(ProgramBuilder& builder, const SourcePtr& source, grammar::KatuReader& reader,
                   const grammar::KatuHeader& header, Position start);

}  // namespace tsat::compiler
