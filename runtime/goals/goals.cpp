#include "runtime/goals/goals.hpp"

#include "runtime/dive.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/excerpt.hpp"
#include "runtime/goals/obstacles.hpp"
#include "runtime/goals/optimiser.hpp"
#include "runtime/questions/checker.hpp"
#include "runtime/questions/tidy.hpp"

namespace tsat::runtime {
namespace {

// A solution with these values of the user variables, which must have one.
Assignment with_helpers(const Formula& formula, const Assignment& values, Control& control) {
  Assignment whole(formula.variables(), values, formula.variables());
  if (satisfies(formula, whole)) return whole;
  Propagator propagator(formula);
  propagator.assert_facts();
  assume_values(propagator, values, formula.user_variables());
  const PartialAssignment known = assignment_of(propagator);
  if (dive(propagator, formula.variables(), control)) return assignment_of(propagator).values();
  return decide(subformula(formula, known), control).value();
}

class Pursuit {
 public:
  Pursuit(const Formula& formula, Assignment solution, const Goals& goals, PursuitOptions options,
          Control& control)
      : formula_(formula), goals_(goals), options_(options), control_(control) {
    solution_.values = std::move(solution);
    solution_.is_optimal = true;
  }

  Solution run() && {
    for (const Goals::Stage& stage : goals_.stages) {
      is_last_ = &stage == &goals_.stages.back();
      std::visit([&](const auto& goal) { take_up(goal); }, stage);
    }
    refuse_weighted_wishes();
    std::ranges::sort(solution_.refused);
    if (options_.explain && last_to_refuse_ != nullptr && !control_.should_stop()) explain();
    return std::move(solution_);
  }

 private:
  const Formula& so_far() const { return extended_ ? *extended_ : formula_; }
  Formula& extended() { return extended_ ? *extended_ : extended_.emplace(formula_); }
  bool is_on_course() const { return solution_.is_optimal; }
  Tidying tidying() const { return is_last_ ? options_.tidying : Tidying::as_found; }

  void take_up(const Constraints& ids) {
    const Formula wishes = subformula(goals_.wishes, ids);
    Solution found;
    try {
      if (!is_on_course()) throw Stopped();
      found = grant_wishes(so_far(), with_helpers(so_far(), solution_.values, control_), wishes,
                           tidying(), control_);
      solution_.values = std::move(found.values);
    } catch (const Stopped&) {
      Control unlimited;
      found.undecided = Checker(wishes).broken_by(solution_.values, unlimited);
      solution_.is_optimal = false;
    }
    for (const ConstraintId id : found.refused) solution_.refused.push_back(ids[index(id)]);
    for (const ConstraintId id : found.undecided) solution_.undecided.push_back(ids[index(id)]);
    if (!found.refused.empty()) last_to_refuse_ = &ids;
    solution_.is_optimal = solution_.is_optimal && found.undecided.empty();
    if (is_last_ || !is_on_course()) return;
    Constraints granted = all_constraints(wishes);
    std::erase_if(granted,
                  [&](ConstraintId id) { return std::ranges::binary_search(found.refused, id); });
    extended().append(subformula(wishes, granted));
  }

  void take_up(const Objective& objective) {
    Optimum optimum;
    if (is_on_course()) {
      if (objective.gauges.user_variables() > so_far().user_variables()) {
        extended().widen_to(objective.gauges.user_variables());
        extended().append(objective.gauges);
      }
      optimum = optimise(so_far(), objective, solution_.values, goals_.grids, control_);
    } else {
      optimum.standing = first_standing(objective, solution_.values, objective.gauges.variables());
    }
    const Standing& standing = optimum.standing;
    solution_.values = standing.best;
    solution_.scores.push_back(
        {objective.value_at(standing.cost), objective.value_at(standing.bound)});

    solution_.is_optimal = is_on_course() && standing.is_settled();
    if (!is_on_course()) return;
    try {
      control_.check();
      if (!is_last_)
        extended().append(caps_.emplace_back(cap_on(objective, standing.cost, control_)));
      if (tidying() == Tidying::tidy) tidy_at_same_cost(std::move(optimum.narrowed), objective);
    } catch (const Stopped&) {
      solution_.is_optimal = is_last_;
    }
  }

  // Keeping each summand where it is needs no encoding of their sum.
  void tidy_at_same_cost(Formula formula, const Objective& objective) {
    for (const Staircase& summand : Costs(objective).summands) {
      const auto next = std::ranges::find_if(
          summand, [&](const Stair& stair) { return !solution_.values.holds(stair.literal); });
      if (next != summand.end()) formula.add_fact(~next->literal);
    }
    solution_.values = tidy(formula, with_helpers(formula, solution_.values, control_), control_);
  }

  // Later stages keep their total weight, but may change which they are.
  void refuse_weighted_wishes() {
    for (const Goals::Stage& stage : goals_.stages) {
      const auto* const objective = std::get_if<Objective>(&stage);
      if (objective == nullptr || objective->soft.empty()) continue;
      const Standing last =
          first_standing(*objective, solution_.values, objective->gauges.variables());
      for (const ConstraintId id : objective->broken_in(last.best)) solution_.refused.push_back(id);
    }
  }

  void explain() {
    Ranking ranking(formula_);
    auto cap = caps_.begin();
    for (const Goals::Stage& stage : goals_.stages) {
      const auto* const ids = std::get_if<Constraints>(&stage);
      if (ids == nullptr) {
        ranking.add_objective(std::get<Objective>(stage).gauges, *cap++);
        continue;
      }
      ranking.add_wishes(subformula(goals_.wishes, *ids), *ids);
      if (ids == last_to_refuse_) break;
    }
    try {
      ranking.find_obstacles(solution_, control_);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // The solution stands without them.
    }
  }

  const Formula& formula_;
  const Goals& goals_;
  PursuitOptions options_;
  Control& control_;
  std::optional<Formula> extended_;  // with what the stages so far have settled
  std::vector<Formula> caps_;        // of the objectives
  Solution solution_;
  const Constraints* last_to_refuse_ = nullptr;
  bool is_last_ = false;  // of the stages
};

}  // namespace

Solution pursue(const Formula& formula, Assignment solution, const Goals& goals,
                PursuitOptions options, Control& control) {
  if (goals.stages.empty() && options.tidying == Tidying::tidy)
    solution = tidy(formula, std::move(solution), control);
  return Pursuit(formula, std::move(solution), goals, options, control).run();
}

}  // namespace tsat::runtime
