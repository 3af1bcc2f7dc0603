#pragma once

#include "compiler/program.hpp"
#include "runtime/assignment.hpp"

namespace tsat::compiler {

struct Configuration {
  runtime::Assignment values;
  std::size_t missing = 0;  ///< the variables that it does not mention
};

/// Reads the JSON that `solve` prints, or just its `solution` object. A missing variable is false
/// or has its first value, and an unknown name is an `InputError`.
Configuration read_solution(const Program& program, const Source& json, Control& control);

}  // namespace tsat::compiler
