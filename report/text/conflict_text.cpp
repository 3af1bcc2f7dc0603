#include "report/text/conflict_text.hpp"

#include <fmt/format.h>

#include "report/cycle_sketch.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"
#include "report/text/sum_text.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t line_width = 100;

// Writes words in lines that are filled up to `line_width`.
class Paragraph {
 public:
  explicit Paragraph(Output& out) : out_(out) {}

  void add(const Phrase& word) {
    if (used_ > 0 && used_ + word.width() >= line_width) end();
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

void write_constraints(Output& out, const Explanation& explanation, const Outline& outline) {
  Columns columns(out, 2);
  outline.for_each_constraint([&](const ConstraintRow& row) {
    if (!row.omission.empty()) {
      columns.add({Phrase(row.omission, Ink::faint)});
      return;
    }
    auto cells = constraint_cells(row.origin, out.style().full);
    cells.insert(cells.begin(), Phrase(explanation.reference(row.id), Ink::reference));
    columns.add(std::move(cells));
  });
  columns.flush();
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
  const std::size_t most = full ? SIZE_MAX : 160;
  Phrase place(place_text(origin), Ink::faint);
  const Phrase text(abridged(origin.text, most), origin.is_prose ? Ink::plain : Ink::strong);
  if (origin.citation == Origin::Citation::line) return {place.add(" ").add(text)};
  return {place, text, Phrase(loop_values_text(origin), Ink::faint),
          Phrase(abridged(origin.label.value_or(""), most)), Phrase(origin.note, Ink::warning)};
}

void list_constraints(Output& out, const Program& program, Role role,
                      std::span<const ConstraintId> ids, std::size_t room) {
  Columns columns(out, 2);
  const auto shown = ids.first(out.fitting(ids.size(), room));
  program.describe(role, shown, Detail::words, out.control(),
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

void write_explanation(Output& out, const Explanation& explanation) {
  const Outline outline(
      explanation, out.style().full ? Room::unlimited() : Room{.constraints = 30, .steps = 50});
  const bool has_sum = explanation.reason().sum.has_value();
  const bool sum_is_abridged = has_sum && write_sum(out << '\n', explanation);
  if (!has_sum || out.style().full) write_constraints(out << '\n', explanation, outline);
  if (has_sum && out.style().full) write_sum_parts(out, explanation);
  write_caveats(out, explanation);
  for (const auto& picture : illustrate(explanation, outline.shown(), out.style().full))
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
  const Outline outline(
      explanation, out.style().full ? Room::unlimited() : Room{.constraints = 15, .steps = 18});
  write_constraints(out, explanation, outline);
  write_caveats(out, explanation);
  if (!explanation.steps().empty()) write_steps(out << '\n', outline);
}

}  // namespace tsat::report
