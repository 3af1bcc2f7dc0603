// All the solutions of a model.
#include "api/asking.hpp"
#include "report/solution_stream.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/questions/checker.hpp"
#include "runtime/questions/enumerator.hpp"

namespace tsat {
namespace {

using runtime::Assignment;

/// Calls `visit(solution, the wishes that it breaks)` until that returns false.
template <typename Visit>
Answer enumerate(Model::State& model, bool explain, Visit visit) {
  const compiler::Program& program = *model.program;
  return ask_if_satisfiable(model, explain, {}, [&](Assignment first) {
    runtime::Checker wishes(program.wishes);
    runtime::Enumerator solutions(program.formula, program.shown_variables(), std::move(first),
                                  model.control);
    while (const Assignment* const solution = solutions.next()) {
      if (!visit(*solution, wishes.broken_by(*solution, model.control))) break;
    }
    return report::Solved();
  });
}

report::SolutionStream::Layout layout_for(Format format, std::optional<std::size_t> limit) {
  using Layout = report::SolutionStream::Layout;
  constexpr std::size_t most_to_look_at = 100;
  if (format == Format::text)
    return limit && *limit <= most_to_look_at ? Layout::tables : Layout::lines;
  if (format == Format::json) return Layout::json;
  if (format == Format::dimacs) return Layout::dimacs;
  throw Error(option("Format"), "several solutions can be written only as text, json or dimacs");
}

}  // namespace

struct Solutions::State {
  explicit State(ProgramPtr whole) : program(std::move(whole)), wishes(program->wishes) {}

  const Assignment* next() {
    if (!enumerator) {
      control.enter(runtime::Phase::solving);
      auto first = runtime::decide(program->formula, control);
      if (!first) return nullptr;
      enumerator.emplace(program->formula, program->shown_variables(), std::move(*first), control);
    }
    return enumerator->next();
  }

  ProgramPtr program;
  runtime::Control control;
  runtime::Checker wishes;
  std::optional<runtime::Enumerator> enumerator;
  bool is_spent = false;
};

Solutions Model::solutions() const {
  return guarded("tsat",
                 [&] { return Solutions(std::make_shared<Solutions::State>(state_->program)); });
}

std::optional<Answer> Solutions::next(const Control& control) {
  if (std::exchange(state_->is_spent, true)) return std::nullopt;
  return guarded("tsat", [&]() -> std::optional<Answer> {
    state_->control = to_inner(control);
    state_->control.check();
    const Assignment* const solution = state_->next();
    if (solution == nullptr) return std::nullopt;
    report::Solved solved{{*solution, state_->wishes.broken_by(*solution, state_->control)}};
    state_->is_spent = false;
    return Answer(
        std::make_shared<Answer::State>(Answer::State{state_->program, std::move(solved)}));
  });
}

Status Model::for_each_solution(const std::function<bool(const Answer&)>& visit) {
  const auto hand_over = [&](const Assignment& solution, runtime::Constraints refused) {
    return visit(answer_of(*state_, report::Solved{{solution, std::move(refused)}}));
  };
  return enumerate(*state_, false, hand_over).status();
}

Status Model::write_solutions(const Sink& sink, const Style& style,
                              std::optional<std::size_t> limit, bool explain) {
  using Ending = report::SolutionStream::Ending;
  report::Output out = output_to(sink, style);
  report::SolutionStream stream(out, *state_->program, layout_for(style.format, limit),
                                state_->control);
  std::size_t count = 0;
  const Answer outcome = enumerate(
      *state_, explain, [&](const Assignment& solution, const runtime::Constraints& refused) {
        if (count < limit.value_or(SIZE_MAX)) stream.add(solution, refused);
        ++count;
        return count <= limit.value_or(SIZE_MAX) &&
               (count != limit || style.format == Format::text);
      });
  if (count == 0) {
    const Sink on_one_line = [&](std::string_view piece) {  // as readers of a JSON stream expect
      std::string line(piece);
      std::erase(line, '\n');
      sink(line);
    };
    const bool is_json = style.format == Format::json && outcome.status() != Status::unknown;
    guarded("tsat", [&] {
      write_answer(*state_->program, outcome.state().answer, is_json ? on_one_line : sink, style,
                   state_->control);
    });
    if (is_json) sink("\n");
    return outcome.status();
  }
  // Text looks for one solution past the limit, to say whether there are more.
  const bool is_short = outcome.status() == Status::unknown;
  const Ending ending = count > limit.value_or(SIZE_MAX) ? Ending::limit : Ending::exhausted;
  stream.end(is_short ? Ending::stopped : ending);
  out.flush();
  return is_short && count != limit ? Status::unknown : Status::satisfiable;
}

}  // namespace tsat
