// The questions that end in the best solution: `solve` and `repair`.
#include "api/asking.hpp"
#include "compiler/citations.hpp"
#include "compiler/goals.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/questions/tidy.hpp"

namespace tsat {
namespace {

using runtime::Assignment;

runtime::Tidying tidying_for(const Model::State& model, bool is_asked) {
  return is_asked || model.program->names.has_domains() ? runtime::Tidying::tidy
                                                        : runtime::Tidying::as_found;
}

report::Solved with_no_goals(Assignment solution) {
  return {{.values = std::move(solution), .is_optimal = true}};
}

/// Takes a solution on to the best one.
class Seeker {
 public:
  /// It reads `near` at once, so that a bad file does not wait for a search.
  Seeker(Model::State& model, const std::optional<SolutionFile>& near, bool tidy, bool explain)
      : model_(model), options_{tidying_for(model, tidy), explain} {
    if (near)
      near_ = std::make_shared<compiler::Configuration>(
          read_configuration(model, *near, compiler::Fit::loose));
  }

  report::Solved best(const runtime::Formula& formula, Assignment solution) const {
    runtime::Control unlimited;  // even a run that has been stopped says how its solution scores
    const runtime::Goals goals = compiler::lower_goals(*model_.program, near_.get(), unlimited);
    return {runtime::pursue(formula, std::move(solution), goals, options_, model_.control), near_};
  }

 private:
  Model::State& model_;
  runtime::PursuitOptions options_;
  std::shared_ptr<const compiler::Configuration> near_;
};

Answer solve_afresh(Model::State& model, const SolveOptions& options) {
  if (!options.near && !model.program->has_goals())
    return ask_if_satisfiable(model, options.explain, options.proof, with_no_goals,
                              tidying_for(model, options.tidy));
  const Seeker seeker(model, options.near, options.tidy, options.explain);
  return ask_if_satisfiable(model, options.explain, options.proof, [&](Assignment solution) {
    return seeker.best(model.program->formula, std::move(solution));
  });
}

// The walker moves from the last solution, so this costs what the assumptions change.
bool walk_to(Model::State& model, const runtime::Formula& assumed) {
  const runtime::Formula& formula = model.program->formula;
  if (!model.walker && !model.is_unsatisfiable) {
    auto solution = runtime::decide(formula, model.control);
    model.is_unsatisfiable = !solution;
    if (solution) model.walker.emplace(formula, std::move(*solution), model.control);
  }
  if (!model.walker) return false;
  // Its linear engine cannot count what is assumed, so a long search is begun again with one that
  // can.
  constexpr std::size_t patience = 5000;
  model.walker->limit_conflicts(assumed.inequalities().empty() ? runtime::Walker::unlimited
                                                               : patience);
  return model.walker->reach_all(assumed);
}

Answer::State explained(const Answer::State& verdict, const compiler::Assumptions& assumed,
                        runtime::Control& control) {
  const ProgramPtr program = compiler::with_assumptions(verdict.program, assumed);
  return {program, report::Unsatisfiable{runtime::explain_conflict(program->formula, control)}};
}

Answer::State tidied(const Answer::State& verdict, const compiler::Assumptions& assumed,
                     runtime::Control& control) {
  runtime::Formula formula = verdict.program->formula;
  const std::size_t known = formula.variables();
  formula.append(assumed.formula);
  runtime::Control unlimited;  // it only propagates
  Assignment values =
      runtime::with_more_helpers(formula, solution_in(verdict.answer)->values, known, unlimited);
  return {verdict.program, with_no_goals(runtime::tidy(formula, std::move(values), control))};
}

Answer solve_assuming(Model::State& model, const SolveOptions& options) {
  if (options.proof)
    throw Error("tsat", "a proof is of the model's own clauses, so it cannot go with assumptions",
                "use `Builder::assume`");
  compiler::Assumptions assumed = lower_assumptions(model, options.assumptions, options.formulas);
  if (options.near || model.program->has_goals())
    return solve_afresh(*with_assumptions(model, assumed), options);
  bool is_possible = false;
  try {
    model.control.enter(runtime::Phase::solving);
    model.control.check();
    is_possible = walk_to(model, assumed.formula);
  } catch (const runtime::GaveUp&) {
    return solve_afresh(*with_assumptions(model, assumed), options);
  } catch (const runtime::Stopped&) {
    return answer_of(model, report::Unknown{runtime::Phase::solving});
  }
  const auto verdict =
      std::make_shared<Answer::State>(Answer::State{model.program, report::Unsatisfiable()});
  if (is_possible) verdict->answer = with_no_goals(model.walker->solution());
  // The rest takes a pass over the model.
  if (is_possible ? options.tidy : options.explain)
    verdict->finish = [assumed = std::move(assumed), rest = is_possible ? tidied : explained](
                          const Answer::State& unfinished, runtime::Control& control) {
      return rest(unfinished, assumed, control);
    };
  return Answer(verdict);
}

runtime::IdSet<runtime::ConstraintId> protected_by(const std::vector<std::string>& keep,
                                                   Model::State& model) {
  const compiler::Program& program = *model.program;
  runtime::IdSet<runtime::ConstraintId> is_protected(program.formula.constraints());
  const auto protect = [&](const runtime::Constraints& ids) {
    for (const runtime::ConstraintId id : ids) is_protected.insert(id);
  };
  for (const std::string& text : keep)
    protect(compiler::constraints_named(program, text, model.control));
  for (const compiler::Input& input : program.inputs) {
    if (input.is_assumption) protect(program.constraints_of(input));
  }
  return is_protected;
}

}  // namespace

Answer Model::solve(const SolveOptions& options) {
  return guarded("tsat", [&] {
    try {
      const bool assumes = !options.assumptions.empty() || !options.formulas.empty();
      return assumes ? solve_assuming(*state_, options) : solve_afresh(*state_, options);
    } catch (const runtime::Stopped&) {
      return answer_of(*state_, report::Unknown{runtime::Phase::reading});
    }
  });
}

Answer Model::repair(const std::vector<std::string>& keep, const RepairOptions& options) {
  const compiler::Program& program = *state_->program;
  return ask(*state_, [&]() -> report::Answer {
    const Seeker seeker(*state_, options.near, true, options.explain);
    const auto is_protected = protected_by(keep, *state_);
    if (auto solution = runtime::decide(program.formula, state_->control))
      return report::Repaired{{}, seeker.best(program.formula, std::move(*solution))};
    const auto grids =
        options.fewest ? compiler::grids_of(program.names) : std::vector<runtime::Grid>();
    runtime::RepairResult result = runtime::repair(
        program.formula, {is_protected, options.fewest, options.explain, grids}, state_->control);
    if (result.is_hopeless) return report::Unrepairable{std::move(result.protected_conflict)};
    report::Repaired repaired{std::move(result.repair), std::nullopt};
    if (!result.solution) return repaired;
    repaired.rest = seeker.best(result.rest, std::move(*result.solution));
    const std::size_t drops = repaired.repair.drops.size();
    if (repaired.repair.bound.value_or(drops) < drops) repaired.rest->solution.is_optimal = false;
    return repaired;
  });
}

}  // namespace tsat
