#pragma once

#include "compiler/program.hpp"
#include "runtime/assignment.hpp"

namespace tsat::compiler {

/// Reads the JSON that `solve` prints, or just its `solution` object. A missing variable is false,
/// and an unknown name is an `InputError`.
runtime::Assignment read_solution(const Program& program, const Source& json, Control& control);

}  // namespace tsat::compiler
