#pragma once

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Adds the run of plain `a b 0` lines that follows the clause that ends at `offset`, on several
/// threads if it is long. Returns where the run ends.
Offset add_plain_lines(ProgramBuilder& builder, const Source& source, Offset offset,
                       std::size_t variables, Checkpoints& checkpoints);

}  // namespace tsat::compiler
