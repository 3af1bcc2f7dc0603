#pragma once

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

// Any answer.
void write_text(Output& out, const Program& program, const Answer& answer);
void write_json(Output& out, const Program& program, const Answer& answer);

// The answers of `solve`: `Solved`, `Unsatisfiable` and `Unknown`.
void write_dimacs(Output& out, const Program& program, const Answer& answer);
void write_tsat(Output& out, const Program& program, const Answer& answer);
void write_dot(Output& out, const Program& program, const Answer& answer);
void write_csv(Output& out, const Program& program, const Answer& answer);
/// Also for those of `why` and `repair`.
void write_html(Output& out, const Program& program, const Answer& answer);
/// What the contest's judge expects for a Katu or laser case, and with `explain` the reasons after
/// it.
void write_contest(Output& out, const Program& program, const Answer& answer,
                   std::size_t case_number, bool explain);

// A program: its clauses, its flat constraints, its implication graph.
void write_dimacs(Output& out, const Program& program);
void write_tsat(Output& out, const Program& program);
void write_dot(Output& out, const Program& program);

/// One constraint as a JSON object, which is left open.
void write_json_origin_fields(Output& out, const Origin& origin);
inline void write_json_origin(Output& out, const Origin& origin) {
  write_json_origin_fields(out, origin);
  out << '}';
}
void write_json_origins(Output& out, const Program& program, Role role,
                        std::span<const ConstraintId> ids);

/// The key `warnings`, after a comma, if there are any.
void write_json_warnings(Output& out, const Program& program);
/// The `v` lines of one solution.
void write_dimacs_values(Output& out, std::size_t variables, const Assignment& solution);
void write_diagnostic(Output& out, const compiler::Diagnostic& diagnostic);

}  // namespace tsat::report
