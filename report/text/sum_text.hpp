#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

/// The arithmetic by rule. Returns whether any rules were left out.
bool write_sum(Output& out, const Explanation& explanation);
/// Every inequality of the sum.
void write_sum_parts(Output& out, const Explanation& explanation);

}  // namespace tsat::report
