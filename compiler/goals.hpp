#pragma once

#include "compiler/configuration.hpp"
#include "runtime/goals/goals.hpp"

namespace tsat::compiler {

/// The program's arrays, and each run of its other variables as one more.
std::vector<runtime::Grid> grids_of(const Names& names);

/// The program's goals in order of rank. With `near`, the first is to change little of that.
runtime::Goals lower_goals(const Program& program, const Configuration* near, Control& control);

}  // namespace tsat::compiler
