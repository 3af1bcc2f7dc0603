#include <fmt/format.h>

#include "report/broken_values.hpp"
#include "report/formats.hpp"
#include "report/headline.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"
#include "report/text/conflict_text.hpp"
#include "report/text/folding.hpp"
#include "report/text/goal_text.hpp"
#include "report/text/lint_text.hpp"
#include "report/text/order_text.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {
namespace {

class TextWriter {
 public:
  TextWriter(Output& out, const Program& program) : out_(out), program_(program) {}

  void write(const Answer& answer) {
    const auto explanation = explanation_of(program_, answer, out_.control());
    if (!std::holds_alternative<SharedValues>(answer) && !std::holds_alternative<Checked>(answer)) {
      const auto [verdict, ink, detail] = headline_of(program_, answer, explanation);
      headline(verdict, ink, detail);
    }
    if (explanation)
      write_explanation(out_, *explanation, !std::holds_alternative<Unrepairable>(answer));
    std::visit(*this, answer);
  }

  void operator()(const auto& /*only_explained*/) {}

  void operator()(const Solved& answer) {
    write_solved(out_, program_, answer);
    if (out_.style().show_order) write_scc_order(out_ << '\n', program_, answer.solution.values);
  }

  void operator()(const NotForced& answer) {
    write_solution(out_, program_, answer.solution.values);
  }

  void operator()(const SharedValues& answer) {
    std::string detail =
        fmt::format("every solution agrees on {} of {}", grouped(answer.forced.size()),
                    counted(program_.names.count(), "variable"));
    const auto falses =
        static_cast<std::size_t>(std::ranges::count(answer.forced, 0, &Setting::position));
    if (!program_.names.has_domains())
      detail += fmt::format(", {} true and {} false", grouped(answer.forced.size() - falses),
                            grouped(falses));
    headline("SATISFIABLE", Ink::good, answer.forced.empty() ? "no variable is forced" : detail);
    const Illustrations pictures = illustrate(program_, answer);
    for (const auto& picture : pictures) picture->write_text(out_ << '\n');
    Buffer<Setting> others = answer.forced;
    std::erase_if(others, [&](Setting each) { return any_shows(pictures, each.variable.first); });
    if (!others.empty()) write_values(out_ << '\n', program_, others);
    if (answer.possible.empty()) return;
    (out_ << '\n').show("Still possible", Ink::strong)
        << ", for those that have lost some values\n";
    write_values(out_, program_, answer.possible);
  }

  void operator()(const Repaired& answer) {
    if (!answer.repair.drops.empty()) {
      write_drops(answer.repair.drops);
      if (answer.rest) (out_ << '\n').show("A solution of the rest", Ink::strong) << '\n';
    }
    if (answer.rest) write_solved(out_, program_, *answer.rest);
  }

  void operator()(const Checked& answer) {
    const std::string constraints = counted(program_.formula.constraints(), "constraint");
    if (!answer.values) {
      write_sizes();
    } else if (answer.broken.empty()) {
      headline("OK", Ink::good, "this configuration breaks no constraint");
      note_missing(missing_from(program_, answer));
    } else {
      headline("BROKEN", Ink::bad,
               fmt::format("this configuration breaks {} of {}", grouped(answer.broken.size()),
                           constraints));
      note_missing(missing_from(program_, answer));
      write_broken(answer);
    }
  }

  void operator()(const Unknown& answer) {
    if (answer.phase == runtime::Phase::reading) {
      out_ << "The model was still being read. Allow more time, or try a smaller case: --stats "
              "shows its size.\n";
    } else if (answer.phase == runtime::Phase::solving) {
      out_ << "It was looking for a solution, and for a clash or a shortage that would rule one "
              "out.\n"
              "Allow more time, settle some variables with --assume, or try a smaller case.\n";
    } else if (answer.phase) {
      out_ << "The verdict was known, and the rest of the question was being worked out.\n"
              "Allow more time, or get the verdict alone from `tsat solve --no-explain`.\n";
    }
  }

 private:
  void headline(std::string_view verdict, Ink ink, std::string_view detail = {}) {
    out_.show(verdict, ink) << (detail.empty() ? "" : ": ");
    out_.show(detail) << '\n';
  }

  void note_missing(std::size_t missing) {
    if (missing == 0) return;
    out_.show(
        fmt::format("{} of {} {} missing, and taken as false{}.", grouped(missing),
                    counted(program_.names.count(), "variable"), missing == 1 ? "was" : "were",
                    program_.names.has_domains() ? " or as their first value" : ""),
        Ink::warning)
        << '\n';
  }

  void write_drops(std::span<const runtime::Drop> drops) {
    Constraints dropped;
    for (const runtime::Drop& drop : drops) dropped.push_back(drop.constraint);
    list_constraints(out_ << '\n', program_, Role::constraint, dropped, SIZE_MAX);
    const std::size_t rest =
        for_each_conflict(program_, drops, out_.fitting(SIZE_MAX, 10), out_.control(),
                          [&](const Explanation& conflict, const Phrase& title) {
                            write_brief_explanation(out_ << '\n' << title << '\n', conflict);
                          });
    if (rest > 0) note_rest(out_ << '\n', rest, " conflicts");
  }

  void write_sizes() {
    const runtime::Formula& formula = program_.formula;
    std::string sizes = counted(program_.names.count(), "variable") + ", " +
                        counted(formula.constraints(), "constraint");
    if (program_.wishes.constraints() > 0)
      sizes += ", " + counted(program_.wishes.constraints(), "wish");
    if (program_.count(Role::objective) > 0)
      sizes += ", " + counted(program_.count(Role::objective), "objective");
    headline("WELL FORMED", Ink::good, sizes + ", " + counted(formula.clauses(), "clause"));
    out_ << "It was not solved: `tsat solve` says whether the constraints can all hold.\n";
    const Constraints wide = wide_constraints(formula);
    if (wide.empty() && !formula.is_binary()) {
      out_ << "The model is wide: a string variable or a shared formula needs clauses of three or "
              "more literals.\n";
      return;
    }
    if (wide.empty()) {
      out_ << "The model is binary, so it can be solved in linear time on its implication graph.\n";
      return;
    }
    out_ << fmt::format(
        "The model is wide: {} clauses of three or more literals.\n\n",
        counted(wide.size(), "constraint") + (wide.size() == 1 ? " needs" : " need"));
    list_constraints(out_, program_, Role::constraint, wide, 20);
  }

  void write_broken(const Checked& checked) {
    Columns columns(out_ << '\n', 2);
    for_each_broken(program_, checked, out_.control(),
                    [&](const Origin& origin, std::vector<CheckedValue> values) {
                      columns.add(constraint_cells(origin, out_.style().full));
                      if (!values.empty()) columns.add({in_words(std::move(values), checked)});
                    });
    columns.flush();
  }

  // Among many, the few that are true are what the reader looks for.
  Phrase in_words(std::vector<CheckedValue> values, const Checked& checked) const {
    const std::size_t shown = out_.fitting(values.size(), 8);
    if (shown < values.size())
      std::ranges::stable_partition(
          values, [](const CheckedValue& value) { return value.setting.position > 0; });
    Phrase phrase(checked.file ? "  in " + checked.file->file + ", " : "  here ", Ink::faint);
    for (std::size_t i = 0; i < shown; ++i) {
      phrase.add(i == 0 ? "" : ", ").add(statement_of(program_, values[i].setting));
      if (checked.file)
        phrase.add(values[i].line ? fmt::format(" (line {})", *values[i].line) : " (missing)",
                   Ink::faint);
    }
    if (shown < values.size())
      phrase.add(fmt::format(", and {} more", grouped(values.size() - shown)), Ink::faint);
    return phrase;
  }

  Output& out_;
  const Program& program_;
};

}  // namespace

void write_text(Output& out, const Program& program, const Answer& answer) {
  if (const auto* const linted = std::get_if<Linted>(&answer)) {
    write_findings(out, program, *linted);
  } else {
    with_folded_lines(out, [&](Output& text) { TextWriter(text, program).write(answer); });
  }
}

}  // namespace tsat::report
