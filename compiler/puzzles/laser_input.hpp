#pragma once

#include "compiler/program_builder.hpp"
#include "grammar/laser.hpp"

namespace tsat::compiler {

/// Adds one grid, whose first row is at `start`. Its variables are `vertical["r2c3"]`, one for each
/// shooter. A beam that would hit a shooter is a constraint, and so is each empty cell.
void add_laser_case(ProgramBuilder& builder, const SourcePtr& source, grammar::LaserGrid grid,
                    Position start);

}  // namespace tsat::compiler
