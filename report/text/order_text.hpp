#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

/// How the order of the SCCs gives a solution.
void write_scc_order(Output& out, const Program& program, const Assignment& solution);

}  // namespace tsat::report
