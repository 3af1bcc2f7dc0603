#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

/// A line for each finding, as a compiler writes a warning, with reasons for the first few.
void write_findings(Output& out, const Program& program, const Linted& answer);

}  // namespace tsat::report
