#include <fmt/format.h>

#include "report/formats.hpp"
#include "report/sum_outline.hpp"
#include "report/text/columns.hpp"
#include "report/text/conflict_text.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {
namespace {

class TextWriter {
 public:
  TextWriter(Output& out, const Program& program) : out_(out), program_(program) {}

  void operator()(const Solved& answer) {
    headline("SATISFIABLE", Ink::good);
    write(answer.solution);
  }

  void operator()(const Unsatisfiable& answer) {
    if (!answer.conflict) {
      headline(
          "UNSATISFIABLE", Ink::bad,
          answer.is_cut_short ? "the run was stopped before the conflict could be written" : "");
      return;
    }
    const Explanation explanation(program_, *answer.conflict, out_.control(), answer.assumed);
    headline("UNSATISFIABLE", Ink::bad, explanation.summary());
    write_explanation(out_, explanation);
  }

  void operator()(const Forced& answer) {
    const std::string claim = statement_of(program_, answer.goal, true).text();
    if (!answer.reason) {
      headline("FORCED", Ink::good, claim + " in every solution");
      return;
    }
    const Explanation explanation(program_, *answer.reason, out_.control(), answer.goal);
    headline("FORCED", Ink::good,
             claim + (answer.reason->sum ? ", as " : ", and ") + explanation.summary());
    write_explanation(out_, explanation);
  }

  void operator()(const NotForced& answer) {
    headline("NOT FORCED", Ink::warning,
             "in this solution, " + statement_of(program_, answer.goal, false).text());
    write(answer.solution);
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
    if (!answer.forced.empty()) write_values(out_ << '\n', program_, answer.forced);
    if (answer.possible.empty()) return;
    (out_ << '\n').show("Still possible", Ink::strong)
        << ", for those that have lost some values\n";
    write_values(out_, program_, answer.possible);
  }

  void operator()(const Repaired& answer) {
    if (answer.drops.empty()) {
      headline("NOTHING TO DROP", Ink::good, "all the constraints can hold");
    } else {
      headline("REPAIRED", Ink::warning,
               fmt::format("drop {} of {}, and the rest can hold", grouped(answer.drops.size()),
                           counted(program_.formula.constraints(), "constraint")));
      write_drops(answer.drops);
      (out_ << '\n').show("A solution of the rest", Ink::strong) << '\n';
    }
    write(answer.solution);
  }

  void operator()(const Unrepairable& answer) {
    const Explanation explanation(program_, answer.conflict, out_.control());
    headline("UNREPAIRABLE", Ink::bad,
             explanation.summary() + (answer.conflict.sum ? ", and nothing in this may be dropped"
                                                          : ", and none may be dropped"));
    write_explanation(out_, explanation);
  }

  void operator()(const Checked& answer) {
    const std::string constraints = counted(program_.formula.constraints(), "constraint");
    if (!answer.given) {
      write_sizes();
    } else if (answer.broken.empty()) {
      headline("OK", Ink::good, "this configuration breaks no constraint");
      note_missing(answer.missing);
    } else {
      headline("BROKEN", Ink::bad,
               fmt::format("this configuration breaks {} of {}", grouped(answer.broken.size()),
                           constraints));
      note_missing(answer.missing);
      write_broken(answer.broken, *answer.given);
    }
  }

  void operator()(const Unknown& answer) {
    headline("UNKNOWN", Ink::warning, "the time limit or an interruption came before the answer");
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

  void write(const Solution& solution) {
    write_solution(out_, program_, solution.values);
    list_wishes("Refused", solution.refused, "");
    list_wishes("Undecided", solution.undecided,
                ", as the run was stopped; this is the best solution so far");
  }

  void list_wishes(std::string_view fate, std::span<const ConstraintId> wishes,
                   std::string_view remark) {
    if (wishes.empty()) return;
    (out_ << '\n').show(fate, Ink::warning)
        << fmt::format(": {} of {}{}\n", grouped(wishes.size()),
                       counted(program_.wishes.constraints(), "wish"), remark);
    list(Role::wish, wishes, 40);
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

  std::size_t fitting(std::size_t count, std::size_t room) const {
    return out_.style().full ? count : std::min(count, room);
  }

  void note_rest(std::size_t rest, std::string_view what) {
    if (rest > 0)
      (out_ << "  ")
              .show(fmt::format("… {} more{}; --full shows all", grouped(rest), what), Ink::faint)
          << '\n';
  }

  void list(Role role, std::span<const ConstraintId> ids, std::size_t room) {
    Columns columns(out_, 2);
    const auto shown = ids.first(fitting(ids.size(), room));
    program_.describe(role, shown, Detail::words, out_.control(),
                      [&](ConstraintId /*id*/, const Origin& origin) {
                        columns.add(constraint_cells(origin, out_.style().full));
                      });
    columns.flush();
    note_rest(ids.size() - shown.size(), "");
  }

  void write_drops(std::span<const runtime::Drop> drops) {
    Constraints dropped;
    for (const runtime::Drop& drop : drops) dropped.push_back(drop.constraint);
    out_ << '\n';
    list(Role::constraint, dropped, SIZE_MAX);
    const auto shown = drops.first(fitting(drops.size(), 10));
    // A few conflicts may be huge, and are abridged before they are described.
    const bool are_many = shown.size() > 10;
    const KnownOrigins known =
        origins_cited(program_, are_many ? shown : shown.first(0), out_.control());
    for (const runtime::Drop& drop : shown) {
      const Explanation explanation =
          are_many ? Explanation(program_, drop.conflict, out_.control(), known)
                   : Explanation(program_, drop.conflict, out_.control());
      (out_ << '\n').show(fmt::format("Conflict {}", &drop - drops.data() + 1), Ink::strong)
          << ": " << explanation.summary() << ", so drop ";
      out_.show(drop.conflict.sum ? '"' + name_of(explanation, drop.constraint) + '"'
                                  : explanation.reference(drop.constraint),
                Ink::reference)
          << '\n';
      write_brief_explanation(out_, explanation);
    }
    if (shown.size() < drops.size()) out_ << '\n';
    note_rest(drops.size() - shown.size(), " conflicts");
  }

  void write_sizes() {
    const runtime::Formula& formula = program_.formula;
    std::string sizes = counted(program_.names.count(), "variable") + ", " +
                        counted(formula.constraints(), "constraint");
    if (program_.wishes.constraints() > 0)
      sizes += ", " + counted(program_.wishes.constraints(), "wish");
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
    list(Role::constraint, wide, 20);
  }

  void write_broken(std::span<const ConstraintId> broken, const Assignment& values) {
    const Reason no_reasoning;
    const Explanation model(program_, no_reasoning, out_.control());
    Columns columns(out_ << '\n', 2);
    program_.describe(Role::constraint, broken, Detail::words, out_.control(),
                      [&](ConstraintId id, const Origin& origin) {
                        columns.add(constraint_cells(origin, out_.style().full));
                        const auto variables = model.variables_of(id);
                        if (!variables.empty()) columns.add({values_of(variables, values)});
                      });
    columns.flush();
  }

  // Among many, the few that are true are what the reader looks for.
  Phrase values_of(std::vector<Declared> ordered, const Assignment& values) const {
    const std::size_t shown = fitting(ordered.size(), 8);
    if (shown < ordered.size())
      std::ranges::stable_partition(
          ordered, [&](Declared variable) { return variable.position_in(values) > 0; });
    Phrase phrase("  here ", Ink::faint);
    for (std::size_t i = 0; i < shown; ++i)
      phrase.add(i == 0 ? "" : ", ")
          .add(statement_of(program_, Setting{ordered[i], ordered[i].position_in(values)}));
    if (shown < ordered.size())
      phrase.add(fmt::format(", and {} more", grouped(ordered.size() - shown)), Ink::faint);
    return phrase;
  }

  Output& out_;
  const Program& program_;
};

}  // namespace

void write_text(Output& out, const Program& program, const Answer& answer) {
  std::visit(TextWriter(out, program), answer);
}

}  // namespace tsat::report
