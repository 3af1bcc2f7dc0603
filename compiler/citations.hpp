#pragma once

#include <string>

#include "compiler/program.hpp"

namespace tsat::compiler {

/// The constraints that `text` names: those of `FILE`, those that start at `FILE:LINE` or lie in a
/// block that does, or else those whose label holds it. Throws `InputError` if there are none.
runtime::Constraints constraints_named(const Program& program, const std::string& text,
                                       Control& control);

}  // namespace tsat::compiler
