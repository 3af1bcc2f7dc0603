#pragma once

#include "report/output.hpp"

namespace tsat::report {

/// Passes on what `write` writes, with each line that is wider than the style allows broken at a
/// space, and its rest indented.
void with_folded_lines(Output& out, const std::function<void(Output&)>& write);

}  // namespace tsat::report
