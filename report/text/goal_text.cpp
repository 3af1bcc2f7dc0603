#include "report/text/goal_text.hpp"

#include <fmt/format.h>

#include "report/goal_rows.hpp"
#include "report/text/columns.hpp"
#include "report/text/conflict_text.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {
namespace {

void write_objectives(Output& out, const Program& program, const Solved& solved) {
  const auto rows = objective_rows(program, solved, out.control());
  if (rows.empty()) return;
  Columns columns(out << '\n', 2);
  for (const ObjectiveRow& row : rows) {
    columns.add(
        {Phrase(abridged(row.title(), out.style().full ? SIZE_MAX : 50)),
         Phrase(signed_grouped(row.score.value), Ink::strong),
         Phrase(row.standing(), row.score.value == row.score.bound ? Ink::good : Ink::warning),
         Phrase(place_text(row.origin), Ink::faint), Phrase(row.origin.note, Ink::warning)});
  }
  columns.flush();
}

void write_changes(Output& out, const Program& program, const Solved& solved) {
  (out << '\n').show("Changed", Ink::strong) << ": ";
  out.show(summary_of_changes(solved)) << '\n';
  const std::vector<Change> changes = changes_in(solved);
  const auto shown = std::span(changes).first(out.fitting(changes.size(), 100));
  Columns columns(out, 2);
  for (const auto& [variable, from, to] : shown) {
    columns.add({Phrase(program.names.spell(variable, Quoting::where_needed)),
                 Phrase(compiler::plain_text(from, 200), Ink::faint),
                 Phrase("-> ", Ink::faint).add(compiler::plain_text(to), Ink::strong)});
  }
  columns.flush();
  note_rest(out, changes.size() - shown.size());
  if (const std::string note = note_on_strangers(program, *solved.near); !note.empty())
    (out << "  ").show(note, Ink::warning) << '\n';
}

void add_opponents(Columns& columns, const RefusalRow& refusal, const Output& out) {
  if (refusal.opponents.empty()) columns.add({Phrase("  it can never hold", Ink::faint)});
  const std::vector<OpponentGroup> groups = group_opponents(refusal);
  const std::size_t shown = out.fitting(groups.size(), 8);
  for (std::size_t g = 0; g < shown; ++g) {
    columns.add({Phrase(g == 0 ? "  against " : "      and ", Ink::faint)
                     .add(groups[g].words())
                     .add("  " + place_text(groups[g].first->origin), Ink::faint)});
  }
  if (shown < groups.size())
    columns.add(
        {Phrase(fmt::format("      and {} more; --full shows all", grouped(groups.size() - shown)),
                Ink::faint)});
}

void write_fate(Output& out, const Program& program, std::string_view fate, std::size_t count,
                std::string_view remark) {
  (out << '\n').show(fate, Ink::warning) << fmt::format(
      ": {} of {}{}\n", grouped(count), counted(program.count(Role::wish), "wish"), remark);
}

void write_refusals(Output& out, const Program& program, const Solved& solved) {
  const std::span refused(solved.solution.refused);
  write_fate(out, program, "Refused", refused.size(), "");
  const auto shown = refused.first(out.fitting(refused.size(), 40));
  Columns columns(out, 2);
  for (const RefusalRow& row : refusal_rows(program, solved, shown, out.control())) {
    auto cells = constraint_cells(row.wish, out.style().full);
    if (row.weight > 0)
      cells.insert(cells.begin() + 1, Phrase("costs " + signed_grouped(row.weight), Ink::warning));
    columns.add(std::move(cells));
    if (row.obstacle != nullptr) add_opponents(columns, row, out);
  }
  columns.flush();
  note_rest(out, refused.size() - shown.size());
}

}  // namespace

void write_solved(Output& out, const Program& program, const Solved& solved) {
  const Solution& solution = solved.solution;
  write_objectives(out, program, solved);
  write_solution(out, program, solution.values);
  if (solved.near) write_changes(out, program, solved);
  if (!solution.refused.empty()) write_refusals(out, program, solved);
  if (solution.undecided.empty()) return;
  write_fate(out, program, "Undecided", solution.undecided.size(),
             ", as the run was stopped; this is the best solution so far");
  list_constraints(out, program, Role::wish, solution.undecided, 40);
}

void write_scores(Output& out, const Program& program, const Solved& solved,
                  std::string_view lead) {
  if (solved.near) (out << lead << "Changed: ").show(summary_of_changes(solved)) << '\n';
  for (const ObjectiveRow& row : objective_rows(program, solved, out.control())) {
    (out << lead)
            .show(fmt::format("{}: {}, {}", abridged(row.title(), 100),
                              signed_grouped(row.score.value), row.standing()))
        << '\n';
  }
}

}  // namespace tsat::report
