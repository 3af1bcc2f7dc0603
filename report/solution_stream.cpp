#include "report/solution_stream.hpp"

#include "report/exhibits.hpp"
#include "report/explanation.hpp"
#include "report/formats.hpp"
#include "report/text/solution_text.hpp"

namespace tsat::report {
namespace {

void write_shown(Output& out, const Program& program, const Assignment& solution) {
  for (const Exhibit& exhibit : shown_exhibits(program, solution)) {
    const bool is_boolean = exhibit.is_boolean();
    for (std::size_t i = 0; i < exhibit.size(); ++i) {
      if (is_boolean && !exhibit.is_on(i)) continue;
      (out << ' ').show(exhibit.spell(i, Quoting::where_needed));
      if (!is_boolean) (out << '=').show(compiler::source_text(exhibit.at(i)));
    }
  }
}

}  // namespace

void SolutionStream::describe_wishes() {
  program_.describe(Role::wish, runtime::all_constraints(program_.wishes), Detail::words, control_,
                    [&](ConstraintId /*id*/, const Origin& origin) {
                      std::string& text = wishes_.emplace_back();
                      Output wish([&](std::string_view piece) { text += piece; });
                      if (layout_ == Layout::json) {
                        write_json_origin(wish, origin);
                      } else {
                        const std::string values = loop_values_text(origin);
                        wish.show(origin.label.value_or(place_text(origin) +
                                                        (values.empty() ? "" : " with " + values)));
                      }
                      wish.flush();
                    });
}

void SolutionStream::write_refused(std::span<const ConstraintId> refused, std::string_view before,
                                   std::string_view between) {
  for (const ConstraintId id : refused)
    out_ << std::exchange(before, between) << wishes_[index(id)];
}

void SolutionStream::add(const Assignment& solution, std::span<const ConstraintId> refused) {
  if (wishes_.empty() && !refused.empty()) describe_wishes();
  ++count_;
  switch (layout_) {
    case Layout::tables:
      out_.show("Solution " + grouped(count_), Ink::strong) << '\n';
      write_solution(out_, program_, solution);
      write_refused(refused, "\n  Refused: ", "\n  Refused: ");
      out_ << (refused.empty() ? "\n" : "\n\n");
      break;
    case Layout::lines:
      write_line(solution);
      write_refused(refused, "  # refused: ", "; ");
      out_ << '\n';
      break;
    case Layout::json:
      json_.write(out_ << R"({"status": "satisfiable", "solution": )", solution);
      write_json_shown(out_, program_, solution);
      out_ << R"(, "refused": [)";
      write_refused(refused, "", ", ");
      out_ << ']';
      if (count_ == 1) write_json_warnings(out_, program_);
      out_ << "}\n";
      break;
    case Layout::dimacs:
      write_dimacs_values(out_ << (count_ == 1 ? "s SATISFIABLE\n" : ""),
                          program_.formula.user_variables(), solution);
      break;
  }
  // The next may be long in coming, and a reader should not wait for it to see this one.
  if (count_ <= 1000 || (!program_.formula.is_binary() && count_ % 64 == 0)) out_.flush();
}

void SolutionStream::write_line(const Assignment& solution) {
  const Names& names = program_.names;
  if (count_ == 1) {
    out_.show(names.has_domains() || !program_.shows.empty()
                  ? "Each line is a solution, and leaves out the variables that are false."
                  : "Each line is a solution, and lists the variables that are true.",
              Ink::faint)
        << '\n';
    for (const Names::Run& run : names.runs()) {
      for (std::size_t i = 0; i < run.count; ++i)
        spellings_.push_back(' ' + printable(names.spell(run.member(i), Quoting::where_needed)));
    }
  }
  out_ << count_ << ':';
  if (!program_.shows.empty()) {
    write_shown(out_, program_, solution);
    return;
  }
  auto spelling = spellings_.begin();
  for (const Names::Run& run : names.runs()) {
    for (std::size_t i = 0; i < run.count; ++i, ++spelling) {
      const std::size_t position = run.member(i).position_in(solution);
      if (run.domain != nullptr)
        (out_ << *spelling << '=')
            .show(spell_value(run.member(i), position, Quoting::where_needed));
      if (run.domain == nullptr && position != 0) out_ << *spelling;
    }
  }
}

void SolutionStream::end(Ending ending) {
  if (layout_ == Layout::json || layout_ == Layout::dimacs) {
    if (ending == Ending::stopped)
      out_ << (layout_ == Layout::json ? "{\"status\": \"unknown\"}\n"
                                       : "c stopped: there may be more\n");
    return;
  }
  constexpr std::array<std::string_view, 3> endings{
      " in all", ", and --limit leaves out more", " before the run was stopped; there may be more"};
  out_.show("SATISFIABLE", Ink::good)
      << ": " << counted(count_, "solution") << endings.at(index(ending)) << '\n';
}

}  // namespace tsat::report
