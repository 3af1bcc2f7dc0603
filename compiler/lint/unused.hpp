#pragma once

#include "compiler/lint/finding.hpp"
#include "compiler/program.hpp"

namespace tsat::compiler {

/// The declarations that no text of the program mentions.
std::vector<Finding> find_unused(const Program& program, Control& control);

}  // namespace tsat::compiler
