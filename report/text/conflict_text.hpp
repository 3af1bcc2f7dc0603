#pragma once

#include "report/outline.hpp"

namespace tsat::report {

/// The cells of one constraint: its label, its rule and its place.
std::vector<Phrase> constraint_cells(const Origin& origin, bool full);

/// A row for each, as far as there is room.
void list_constraints(Output& out, const Program& program, Role role,
                      std::span<const ConstraintId> ids, std::size_t room);

/// Says how many more there are, if any.
void note_rest(Output& out, std::size_t rest, std::string_view what = "");

/// The constraints, the steps and the SCC, after a headline that the caller has written.
void write_explanation(Output& out, const Explanation& explanation, bool with_advice);

/// Just the constraints and the steps, in little room, for one of several conflicts.
void write_brief_explanation(Output& out, const Explanation& explanation);

}  // namespace tsat::report
