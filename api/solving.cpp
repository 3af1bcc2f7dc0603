// The questions that end in the best solution: `solve` and `repair`.
#include "api/asking.hpp"
#include "compiler/citations.hpp"
#include "compiler/goals.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/questions/tidy.hpp"

namespace tsat {
namespace {

using runtime::Assignment;

/// Takes a solution on to the best one.
class Seeker {
 public:
  /// It reads `near` at once, so that a bad file does not wait for a search.
  Seeker(Model::State& model, const std::optional<SolutionFile>& near, bool tidy, bool explain)
      : model_(model),
        options_{tidy || model.program->names.has_domains() ? runtime::Tidying::tidy
                                                            : runtime::Tidying::as_found,
                 explain} {
    if (near)
      near_ = std::make_shared<compiler::Configuration>(
          read_configuration(model, *near, compiler::Fit::loose));
  }

  bool has_goals() const { return near_ || model_.program->has_goals(); }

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

// The walker moves from the last solution, so this costs what the assumptions change.
report::Answer solve_assuming(Model::State& model, const std::vector<runtime::Literal>& assumed,
                              const Seeker& seeker) {
  const runtime::Formula& formula = model.program->formula;
  if (!model.walker && !model.is_unsatisfiable) {
    auto solution = runtime::decide(formula, model.control);
    model.is_unsatisfiable = !solution;
    if (solution) model.walker.emplace(formula, std::move(*solution), model.control);
  }
  if (!model.walker || !model.walker->reach_all(assumed))
    return report::Unsatisfiable{std::nullopt, assumed};
  if (!seeker.has_goals())
    return report::Solved{{.values = model.walker->solution(), .is_optimal = true}};
  report::Solved solved = seeker.best(with_facts(formula, assumed), model.walker->solution());
  solved.assumed = assumed;
  return solved;
}

// What `solve_assuming` leaves undone, since it takes a pass over the model.
void finish_assuming(const compiler::Program& program, std::span<const runtime::Literal> assumed,
                     bool explain, bool tidy, report::Answer& answer) {
  runtime::Control unlimited;
  if (auto* const failed = std::get_if<report::Unsatisfiable>(&answer);
      failed != nullptr && explain)
    failed->conflict = runtime::explain_conflict(with_facts(program.formula, assumed), unlimited);
  if (auto* const solved = std::get_if<report::Solved>(&answer); solved != nullptr && tidy)
    solved->solution.values =
        runtime::tidy(with_facts(program.formula, assumed), solved->solution.values, unlimited);
}

Answer solve(Model::State& model, const SolveOptions& options) {
  const Seeker seeker(model, options.near, options.tidy, options.explain);
  if (options.assumptions.empty()) {
    return ask_if_satisfiable(model, options.explain, options.proof, [&](Assignment solution) {
      return seeker.best(model.program->formula, std::move(solution));
    });
  }
  if (options.proof)
    throw Error("tsat", "a proof is of the model's own clauses, so it cannot go with assumptions",
                "use `Builder::assume`");
  std::vector<runtime::Literal> assumed;
  assumed.reserve(options.assumptions.size());
  for (const Literal literal : options.assumptions)
    assumed.push_back(to_inner(literal, model.program->formula.user_variables()));
  return ask(
      model, [&] { return solve_assuming(model, assumed, seeker); },
      [program = model.program, assumed, explain = options.explain,
       tidy = options.tidy && !seeker.has_goals()](report::Answer& answer) {
        finish_assuming(*program, assumed, explain, tidy, answer);
      });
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
      return tsat::solve(*state_, options);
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
