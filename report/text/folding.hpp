#pragma once

#include <vector>

#include "report/output.hpp"

namespace tsat::report {

/// Users' text in pieces of at most `room` columns.
std::vector<std::string> folded(std::string_view text, std::size_t room);

/// Passes on what `write` writes, with each line that is wider than the style allows broken at a
/// space, and its rest indented.
void with_folded_lines(Output& out, const std::function<void(Output&)>& write);

}  // namespace tsat::report
