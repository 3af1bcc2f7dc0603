#include "report/text/conflict_text.hpp"

#include <fmt/format.h>

#include "report/cycle_sketch.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"
#include "report/text/sum_text.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t most_in_a_cell = 160;

// Writes words in lines that are filled up to the width.
class Paragraph {
 public:
  explicit Paragraph(Output& out) : out_(out) {}

  void add(const Phrase& word) {
    if (used_ > 0 && used_ + word.width() >= out_.style().width) end();
    out_ << (used_ == 0 ? "  " : " ") << word;
    used_ += word.width() + (used_ == 0 ? 2 : 1);
  }
  void end() {
    out_ << '\n';
    used_ = 0;
  }

 private:
  Output& out_;
  std::size_t used_ = 0;
};

std::vector<Phrase> cells_of(const ConstraintRow& row, bool full) {
  if (row.kind == ConstraintRow::Kind::single) return constraint_cells(row.origin, full);
  if (row.kind == ConstraintRow::Kind::omission) return {Phrase(row.words, Ink::faint)};
  return {Phrase(row.words), Phrase(), Phrase(place_text(row.origin), Ink::faint)};
}

// In a longer list each constraint keeps to one line if it can. The folders of its file go first,
// and then the end of a rule that has a label.
void fit_to_lines(std::vector<ConstraintRow>& rows, std::size_t width) {
  constexpr std::size_t most_in_short_conflict = 4;
  constexpr std::size_t shortest_rule = 24;
  const auto excess = [&](const ConstraintRow& row) {
    return std::max(width, closed_width(cells_of(row, false))) - width;
  };
  if (rows.size() <= most_in_short_conflict || std::ranges::none_of(rows, excess)) return;
  std::map<std::string_view, std::string_view> files;
  const bool are_names_distinct = std::ranges::all_of(rows, [&](const ConstraintRow& row) {
    return files.try_emplace(without_folders(row.origin.file), row.origin.file).first->second ==
           row.origin.file;
  });
  for (ConstraintRow& row : rows) {
    Origin& origin = row.origin;
    if (are_names_distinct) origin.file = without_folders(origin.file);
    if (!origin.label || excess(row) == 0) continue;
    const std::string rule = abridged(rule_text(origin), most_in_a_cell);
    const std::size_t room = display_width(rule) - std::min(display_width(rule), excess(row) + 1);
    origin.text = room < shortest_rule ? "" : abridged(rule, room);
    origin.filled.clear();
    origin.bindings.clear();
  }
}

void write_constraints(Output& out, const Explanation& explanation, const Outline& outline,
                       bool are_numbered) {
  Columns columns(out, 2);
  const auto add = [&](const ConstraintRow& row) {
    auto cells = cells_of(row, out.style().full);
    if (are_numbered && row.kind != ConstraintRow::Kind::omission)
      cells.insert(
          cells.begin(),
          Phrase(row.kind == ConstraintRow::Kind::single ? explanation.reference(row.id) : "",
                 Ink::reference));
    columns.add(std::move(cells));
  };
  if (out.style().full) {
    outline.for_each_constraint(add);
  } else {
    std::vector<ConstraintRow> rows;
    outline.for_each_constraint([&](const ConstraintRow& row) { rows.push_back(row); });
    fit_to_lines(rows, out.style().width);
    std::ranges::for_each(rows, add);
  }
  columns.flush();
}

// A picture marks its cells with the constraints' numbers, so the steps cite those too.
Room room_for(const Output& out, std::size_t constraints, std::size_t steps, bool cites_by_number) {
  Room room = out.style().full ? Room::unlimited()
                               : Room{constraints, steps, 12,
                                      std::max<std::size_t>(40, out.style().width * 56 / 100)};
  if (cites_by_number) room.citation = 0;
  return room;
}

void write_caveats(Output& out, const Explanation& explanation) {
  for (const std::string& caveat : explanation.caveats())
    (out << "\n  ").show(caveat, Ink::warning) << '\n';
}

void write_steps(Output& out, const Outline& outline) {
  Columns columns(out, 2);
  outline.for_each_step([&](const StepRow& row) {
    std::string bars;
    for (std::size_t level = 0; level < row.depth; ++level) bars += "│ ";
    columns.add({Phrase(bars, Ink::faint).add(row.claim), row.grounds});
  });
  columns.flush();
}

// Returns whether anything was left out.
bool write_scc(Output& out, const Explanation& explanation) {
  const Reason& reason = explanation.reason();
  const auto spell = [&](Literal literal) {
    return short_spelling(explanation.program(), literal);
  };
  (out << '\n').show("Contradictory SCC", Ink::strong) << ": " << scc_summary(reason) << '\n';
  const auto arrows = sketch_cycle(reason, out.style().full ? SIZE_MAX : 32);
  const Literal start = arrows.front().from;
  Paragraph paragraph(out);
  paragraph.add(Phrase(spell(start), Ink::strong));
  for (const Arrow& arrow : arrows) {
    if (arrow.length() > 1)
      paragraph.add(Phrase(fmt::format("-> ({} more)", grouped(arrow.length() - 1)), Ink::faint));
    paragraph.add(Phrase("-> ", Ink::faint)
                      .add(spell(arrow.to),
                           arrow.to.variable() == start.variable() ? Ink::strong : Ink::plain));
  }
  paragraph.end();

  runtime::IdSet<Variable> on_cycle(explanation.program().formula.user_variables());
  for (const auto& edge : reason.cycle) on_cycle.insert(edge.target.variable());
  const std::size_t room = out.style().full ? SIZE_MAX : 12;
  std::size_t others = 0;
  for (const Variable variable : explanation.scc()) {
    if (on_cycle.contains(variable) || ++others > room) continue;
    if (others == 1) paragraph.add(Phrase("Also in it, with their negations:", Ink::faint));
    const std::string text = spell(Literal(variable));
    paragraph.add(Phrase(explanation.program().names.declared(variable).domain != nullptr
                             ? '(' + text + ')'
                             : text));
  }
  if (others > room)
    paragraph.add(Phrase(fmt::format("and {} more", grouped(others - room)), Ink::faint));
  if (others > 0) paragraph.end();
  return others > room || arrows.size() < reason.cycle.size();
}

}  // namespace

std::vector<Phrase> constraint_cells(const Origin& origin, bool full) {
  const std::size_t most = full ? SIZE_MAX : most_in_a_cell;
  Phrase place(place_text(origin), Ink::faint);
  const Phrase rule(abridged(rule_text(origin), most),
                    origin.is_prose || origin.label ? Ink::plain : Ink::strong);
  const Phrase note(origin.note, Ink::warning);
  if (origin.citation == Origin::Citation::line) return {place.add(" ").add(rule)};
  if (!origin.label) return {rule, Phrase(), place, note};
  return {Phrase(abridged(*origin.label, most), Ink::strong), rule, place, note};
}

void list_constraints(Output& out, const Program& program, Role role,
                      std::span<const ConstraintId> ids, std::size_t room) {
  Columns columns(out, 2);
  const auto shown = ids.first(out.fitting(ids.size(), room));
  program.describe(role, shown, Detail::filled, out.control(),
                   [&](ConstraintId /*id*/, const Origin& origin) {
                     columns.add(constraint_cells(origin, out.style().full));
                   });
  columns.flush();
  note_rest(out, ids.size() - shown.size());
}

void note_rest(Output& out, std::size_t rest, std::string_view what) {
  if (rest == 0) return;
  out << "  ";
  out.show(fmt::format("… {} more{}; --full shows all", grouped(rest), what), Ink::faint) << '\n';
}

void write_explanation(Output& out, const Explanation& explanation, bool with_advice) {
  const bool has_picture = illustrates_conflicts(explanation.program());
  const Outline outline(explanation, room_for(out, 30, 50, has_picture));
  const bool has_sum = explanation.reason().sum.has_value();
  const bool sum_is_abridged = has_sum && write_sum(out << '\n', explanation);
  if ((!has_sum || out.style().full) && !explanation.constraints().empty())
    write_constraints(out << '\n', explanation, outline, has_picture || has_sum);
  if (has_sum && out.style().full) write_sum_parts(out, explanation);
  if (with_advice && !explanation.advice().empty()) out << explanation.advice() << '\n';
  write_caveats(out, explanation);
  for (const auto& picture :
       illustrate(explanation, outline.shown(), out.fitting(SIZE_MAX, cells_in_text)))
    picture->write_text(out << '\n');
  if (!explanation.steps().empty()) {
    (out << '\n').show("Why", Ink::strong) << '\n';
    write_steps(out, outline);
  }
  const bool scc_is_abridged = !explanation.reason().cycle.empty() && write_scc(out, explanation);
  if ((has_sum ? sum_is_abridged : outline.is_abridged()) || scc_is_abridged)
    (out << '\n').show("This is abridged; --full shows all of it.", Ink::faint) << '\n';
}

void write_brief_explanation(Output& out, const Explanation& explanation) {
  if (explanation.reason().sum) {
    write_sum(out, explanation);
    write_caveats(out, explanation);
    return;
  }
  const Outline outline(explanation, room_for(out, 15, 18, false));
  write_constraints(out, explanation, outline, false);
  write_caveats(out, explanation);
  if (!explanation.steps().empty()) write_steps(out << '\n', outline);
}

}  // namespace tsat::report
