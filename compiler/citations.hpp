#pragma once

#include <string>

#include "compiler/program.hpp"

namespace tsat::compiler {

/// The constraints of `FILE`, or those that start at `FILE:LINE`. Throws `InputError`, under the
/// name `--keep`, if the program has no such file or the line starts no constraint.
runtime::Constraints constraints_at(const Program& program, const std::string& place,
                                    Control& control);

}  // namespace tsat::compiler
