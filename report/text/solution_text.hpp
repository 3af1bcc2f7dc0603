#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

/// What the model shows, or else every variable: plain ones one a line, and each array as a table
/// or as the list of its true members.
void write_solution(Output& out, const Program& program, const Assignment& solution);

/// One variable a line, as `name  true`, `name  3..7` or `name  early, late`.
void write_values(Output& out, const Program& program, std::span<const Setting> settings);
void write_values(Output& out, const Program& program, std::span<const Narrowed> variables);

}  // namespace tsat::report
