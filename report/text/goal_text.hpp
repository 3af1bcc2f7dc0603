#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

/// The objectives, the values, the changes, and the wishes that were not granted.
void write_solved(Output& out, const Program& program, const Solved& solved);

/// Just the objectives and the count of changes, each line after `lead`.
void write_scores(Output& out, const Program& program, const Solved& solved, std::string_view lead);

}  // namespace tsat::report
