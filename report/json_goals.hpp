// The fields of a JSON answer that say how its solution meets the goals.
#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

inline bool has_goals(const Program& program, const Solved& solved) {
  return program.has_goals() || solved.near;
}

/// `optimal`, `objectives`, `near` and `changes`, as far as they apply.
void write_json_scores(Output& out, const Program& program, const Solved& solved);
/// `refused`, and `undecided` if any is.
void write_json_wishes(Output& out, const Program& program, const Solved& solved);

}  // namespace tsat::report
