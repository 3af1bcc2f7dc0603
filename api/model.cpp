#include "api/state.hpp"
#include "compiler/citations.hpp"
#include "compiler/language/lone_expression.hpp"
#include "compiler/solution_file.hpp"
#include "report/formats.hpp"
#include "report/solution_stream.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/questions/checker.hpp"
#include "runtime/questions/questions.hpp"
#include "runtime/questions/tidy.hpp"
#include "sources/load.hpp"

namespace tsat {
namespace {

using runtime::Assignment;

Answer answer_of(const Model::State& model, report::Answer answer,
                 std::function<void(report::Answer&)> finish = {}) {
  return Answer(std::make_shared<Answer::State>(
      Answer::State{model.program, std::move(answer), std::move(finish)}));
}

template <typename Question>
Answer ask(Model::State& model, Question question,
           std::function<void(report::Answer&)> finish = {}) {
  return guarded("tsat", [&] {
    try {
      model.control.enter(runtime::Phase::solving);
      model.control.check();
      return answer_of(model, question(), std::move(finish));
    } catch (const runtime::Stopped&) {
      return answer_of(model, report::Unknown{model.control.phase()});
    }
  });
}

// A sum is no DRAT proof, and a search may take far longer. The verdict stands without it.
void prove_by_search(Model::State& model, const Sink& proof) {
  try {
    model.control.enter(runtime::Phase::proving);
    runtime::find_verdict(model.program->formula, model.control, proof, runtime::Counting::off);
  } catch (const runtime::Stopped&) {  // NOLINT(bugprone-empty-catch)
  }
}

/// Asks `question` about a solution, or answers as `solve` does if there is none.
template <typename Question>
Answer ask_if_satisfiable(Model::State& model, bool explain, const Sink& proof, Question question) {
  return ask(model, [&]() -> report::Answer {
    const runtime::Formula& formula = model.program->formula;
    auto [solution, shortage] = runtime::find_verdict(formula, model.control, proof);
    if (solution) return question(std::move(*solution));
    report::Unsatisfiable answer;
    if (explain) answer.conflict = runtime::explain_conflict(formula, model.control, shortage);
    if (proof && !shortage.empty()) prove_by_search(model, proof);
    return answer;
  });
}

runtime::Solution with_wishes(Model::State& model, const runtime::Formula& formula,
                              Assignment solution, bool tidy = true) {
  return runtime::grant_wishes(formula, std::move(solution), model.program->wishes,
                               tidy || model.program->names.has_domains()
                                   ? runtime::Tidying::tidy
                                   : runtime::Tidying::as_found,
                               model.control);
}

// The walker moves from the last solution, so this costs what the assumptions change.
report::Answer solve_assuming(Model::State& model, const std::vector<runtime::Literal>& assumed,
                              bool tidy) {
  const runtime::Formula& formula = model.program->formula;
  if (!model.walker && !model.is_unsatisfiable) {
    auto solution = runtime::decide(formula, model.control);
    model.is_unsatisfiable = !solution;
    if (solution) model.walker.emplace(formula, std::move(*solution), model.control);
  }
  if (!model.walker || !model.walker->reach_all(assumed))
    return report::Unsatisfiable{std::nullopt, assumed};
  if (model.program->wishes.constraints() == 0) return report::Solved{{model.walker->solution()}};
  return report::Solved{
      with_wishes(model, with_facts(formula, assumed), model.walker->solution(), tidy)};
}

// What `solve_assuming` leaves undone, since it takes a pass over the model.
void finish_assuming(const compiler::Program& program, std::span<const runtime::Literal> assumed,
                     bool explain, bool tidy, report::Answer& answer) {
  runtime::Control unlimited;
  if (auto* const failed = std::get_if<report::Unsatisfiable>(&answer);
      failed != nullptr && explain)
    failed->conflict = runtime::explain_conflict(with_facts(program.formula, assumed), unlimited);
  if (auto* const solved = std::get_if<report::Solved>(&answer);
      solved != nullptr && tidy && program.wishes.constraints() == 0)
    solved->solution.values =
        runtime::tidy(with_facts(program.formula, assumed), solved->solution.values, unlimited);
}

Answer ask_why(Model::State& model, const compiler::Goal& goal, bool explain) {
  return ask_if_satisfiable(model, explain, {}, [&](Assignment solution) -> report::Answer {
    const report::Proposition asked{goal.literal, goal.text};
    runtime::Formula denied = model.program->formula;
    denied.append(goal.denial);
    const bool is_denied = goal.literal && !solution.holds(*goal.literal);
    if (auto other = is_denied ? solution : runtime::decide(denied, model.control))
      return report::NotForced{asked, {runtime::tidy(denied, std::move(*other), model.control)}};
    report::Forced answer{asked, std::nullopt};
    if (explain) answer.reason = runtime::explain_reason(denied, goal.literal, model.control);
    return answer;
  });
}

report::Checked checked(Model::State& model, compiler::Configuration given) {
  runtime::Constraints broken =
      runtime::Checker(model.program->formula).broken_by(given.values, model.control);
  return {std::move(given.values), std::move(broken), given.missing};
}

/// Calls `visit(solution, the wishes that it breaks)` until that returns false.
template <typename Visit>
Answer enumerate(Model::State& model, bool explain, Visit visit) {
  const compiler::Program& program = *model.program;
  return ask_if_satisfiable(model, explain, {}, [&](Assignment first) {
    runtime::Checker wishes(program.wishes);
    runtime::for_each_solution(program.formula, program.shown_variables(), std::move(first),
                               model.control, [&](const Assignment& solution) {
                                 return visit(solution, wishes.broken_by(solution, model.control));
                               });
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

Model::Model(std::unique_ptr<State> state) : state_(std::move(state)) {}
Model::Model(Model&& other) noexcept = default;
Model& Model::operator=(Model&& other) noexcept = default;
Model::~Model() = default;

Size Model::size() const {
  const runtime::Formula& formula = state_->program->formula;
  return {state_->program->names.count(), formula.constraints(), formula.clauses(),
          formula.is_binary()};
}

const std::vector<Diagnostic>& Model::warnings() const { return state_->warnings; }

Literal Model::literal(const std::string& text) const {
  return guarded("literal", [&] {
    return compiler::parse_literal(*state_->program, "<literal>", text).number();
  });
}

std::string Model::name(Literal literal) const {
  return state_->program->names.spell(to_inner(literal, state_->program->formula.user_variables()));
}

void Model::set_control(const Control& control) { state_->control = to_inner(control); }

Answer Model::solve(const SolveOptions& options) {
  if (options.assumptions.empty()) {
    return ask_if_satisfiable(*state_, options.explain, options.proof, [&](Assignment solution) {
      return report::Solved{
          with_wishes(*state_, state_->program->formula, std::move(solution), options.tidy)};
    });
  }
  if (options.proof)
    throw Error("tsat", "a proof is of the model's own clauses, so it cannot go with assumptions",
                "use `Builder::assume`");
  std::vector<runtime::Literal> assumed;
  assumed.reserve(options.assumptions.size());
  for (const Literal literal : options.assumptions)
    assumed.push_back(to_inner(literal, state_->program->formula.user_variables()));
  return ask(
      *state_, [&] { return solve_assuming(*state_, assumed, options.tidy); },
      [program = state_->program, assumed, explain = options.explain, tidy = options.tidy](
          report::Answer& answer) { finish_assuming(*program, assumed, explain, tidy, answer); });
}

Answer Model::why(Literal literal, bool explain) {
  const compiler::Program& program = *state_->program;
  return ask_why(*state_,
                 compiler::goal_of(program, to_inner(literal, program.formula.user_variables())),
                 explain);
}

Answer Model::why(const std::string& formula, bool explain) {
  try {
    return ask_why(*state_,
                   guarded("why",
                           [&] {
                             return compiler::parse_goal(*state_->program, "<formula>", formula,
                                                         state_->control);
                           }),
                   explain);
  } catch (const Stopped&) {
    return answer_of(*state_, report::Unknown());
  }
}

Answer Model::forced(bool explain) {
  const compiler::Program& program = *state_->program;
  return ask_if_satisfiable(*state_, explain, {}, [&](Assignment solution) {
    return report::shared_values(
        program.names,
        runtime::forced_literals(program.formula, std::move(solution), state_->control));
  });
}

Answer Model::repair(const std::vector<std::string>& keep) {
  const compiler::Program& program = *state_->program;
  return ask(*state_, [&]() -> report::Answer {
    runtime::IdSet<runtime::ConstraintId> is_protected(program.formula.constraints());
    const auto protect = [&](const runtime::Constraints& ids) {
      for (const runtime::ConstraintId id : ids) is_protected.insert(id);
    };
    for (const std::string& place : keep)
      protect(compiler::constraints_at(program, place, state_->control));
    for (const compiler::Input& input : program.inputs) {
      if (input.is_assumption) protect(program.constraints_of(input));
    }
    if (auto solution = runtime::decide(program.formula, state_->control))
      return report::Repaired{{}, with_wishes(*state_, program.formula, std::move(*solution))};
    runtime::Repair repair = runtime::repair(program.formula, is_protected, state_->control);
    if (repair.protected_conflict)
      return report::Unrepairable{std::move(*repair.protected_conflict)};
    Assignment solution = runtime::decide(repair.rest, state_->control).value();
    return report::Repaired{std::move(repair.drops),
                            with_wishes(*state_, repair.rest, std::move(solution))};
  });
}

Answer Model::check() { return answer_of(*state_, report::Checked()); }

Answer Model::check_file(const std::string& path) {
  return ask(*state_, [&] {
    return checked(*state_, compiler::read_solution(*state_->program,
                                                    *sources::load_file(path, state_->reader,
                                                                        pulse_of(state_->control)),
                                                    state_->control));
  });
}

Answer Model::check(std::span<const Literal> true_variables) {
  const compiler::Program& program = *state_->program;
  Assignment values = program.names.first_values(program.formula.variables());
  for (const Literal literal : true_variables) {
    const auto [variable, relation, position] =
        program.names.meaning(to_inner(literal, program.formula.user_variables()));
    if (relation == compiler::Relation::equal ||
        (relation == compiler::Relation::at_least && position > variable.position_in(values)))
      variable.assign(position, values);
  }
  program.names.derive_equalities(values);
  return ask(*state_, [&] { return checked(*state_, {std::move(values)}); });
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

void Model::write(const Sink& sink, Format format) const {
  report::Output out(
      [&](std::string_view piece) {
        state_->control.check();
        sink(piece);
      },
      {}, state_->control);
  guarded("tsat", [&] {
    switch (format) {
      case Format::dimacs: report::write_dimacs(out, *state_->program); break;
      case Format::tsat: report::write_tsat(out, *state_->program); break;
      case Format::dot: report::write_dot(out, *state_->program); break;
      case Format::text:
      case Format::json:
      case Format::html:
        throw Error(option("Format"), "a model can be written only as dimacs, tsat or dot");
    }
    out.flush();
  });
}

}  // namespace tsat
