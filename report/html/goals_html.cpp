#include <fmt/format.h>

#include "report/goal_rows.hpp"
#include "report/html/page_parts.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t wishes_on_page = 200;

void write_objectives(Output& out, const Program& program, const Solved& solved) {
  const auto rows = objective_rows(program, solved, out.control());
  if (rows.empty()) return;
  open_section(out, "objectives broad", "Objectives");
  for (const ObjectiveRow& row : rows) {
    out << "<p>"
        << html_text(Phrase(abridged(row.title(), 200) + ": ")
                         .add(signed_grouped(row.score.value), Ink::strong)
                         .add(", ")
                         .add(row.standing(),
                              row.score.value == row.score.bound ? Ink::good : Ink::warning))
        << "</p>\n";
  }
  out << "</section>\n";
}

void write_changes(Output& out, const Program& program, const Solved& solved) {
  const std::vector<Change> changes = changes_in(solved);
  const auto shown = std::span(changes).first(out.fitting(changes.size(), rows_on_page));
  open_section(out, "changes", "Changed");
  write_note(out, summary_of_changes(solved));
  out << "<table>\n";
  for (const auto& [variable, from, to] : shown) {
    out << "<tr><th>" << html_text(program.names.spell(variable, Quoting::where_needed))
        << "<td class=\"faint\">" << html_text(compiler::plain_text(from, 200))
        << "<td class=\"strong\">→ " << html_text(compiler::plain_text(to)) << '\n';
  }
  write_rest(out << "</table>", changes.size() - shown.size());
  if (const std::string note = note_on_strangers(program, *solved.near); !note.empty())
    write_note(out, note, "warning");
  out << "</section>\n";
}

void write_refusals(Output& out, const Program& program, const Solved& solved) {
  const std::span refused(solved.solution.refused);
  const auto shown = refused.first(out.fitting(refused.size(), wishes_on_page));
  open_section(out, "wishes refused",
               fmt::format("Refused wishes: {} of {}", grouped(refused.size()),
                           grouped(program.count(Role::wish))));
  out << "<ul class=\"scroll\">\n";
  for (const RefusalRow& row : refusal_rows(program, solved, shown, out.control())) {
    std::string more = row.weight > 0
                           ? html_text(Phrase("costs " + signed_grouped(row.weight), Ink::warning))
                           : "";
    if (row.obstacle != nullptr && row.opponents.empty()) more += "<span>It can never hold.</span>";
    for (const char* lead = "<span>Against "; const OpponentGroup& group : group_opponents(row))
      more.append(std::exchange(lead, "<span>and "))
          .append(html_text(group.words()))
          .append("</span>");
    write_origin(out << "<li>", row.wish, more);
    out << "</li>\n";
  }
  write_rest(out << "</ul>", refused.size() - shown.size());
  out << "</section>\n";
}

}  // namespace

void write_origins_html(Output& out, const Program& program, Role role,
                        std::span<const ConstraintId> ids, std::string_view kind,
                        std::string_view title) {
  if (ids.empty()) return;
  const auto shown =
      ids.first(out.fitting(ids.size(), role == Role::wish ? wishes_on_page : rows_on_page));
  open_section(
      out, kind,
      fmt::format("{}: {} of {}", title, grouped(ids.size()), grouped(program.count(role))));
  out << "<ul class=\"scroll\">\n";
  program.describe(role, shown, Detail::filled, out.control(),
                   [&](ConstraintId /*id*/, const Origin& origin) {
                     write_origin(out << "<li>", origin);
                     out << "</li>\n";
                   });
  write_rest(out << "</ul>", ids.size() - shown.size());
  out << "</section>\n";
}

void write_solved_html(Output& out, const Program& program, const Solved& solved) {
  const Solution& solution = solved.solution;
  write_objectives(out, program, solved);
  write_values_html(out, program, solution.values);
  if (solved.near) write_changes(out, program, solved);
  if (!solution.refused.empty()) write_refusals(out, program, solved);
  write_origins_html(out, program, Role::wish, solution.undecided, "wishes undecided",
                     "Undecided when the run was stopped");
  Constraints granted = runtime::all_constraints(program.wishes);
  std::erase_if(granted, [&](ConstraintId id) {
    return std::ranges::binary_search(solution.refused, id) ||
           std::ranges::binary_search(solution.undecided, id);
  });
  write_origins_html(out, program, Role::wish, granted, "wishes granted", "Granted wishes");
}

}  // namespace tsat::report
