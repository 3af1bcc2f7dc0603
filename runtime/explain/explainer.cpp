#include "runtime/explain/explainer.hpp"

#include <cassert>

#include "runtime/explain/minimise.hpp"
#include "runtime/explain/shortage.hpp"

namespace tsat::runtime {
namespace {

constexpr std::size_t few_steps = 12;

// A chain with a step for each constraint reads well at any length. Cases, going round and round,
// and counting one by one do not.
bool is_long_winded(const std::optional<Proof>& proof, std::size_t constraints) {
  constexpr std::size_t most_premises = 5;
  if (!proof) return true;
  const auto& steps = proof->steps;
  return steps.size() > few_steps &&
         (steps.size() > constraints + constraints / 2 ||
          std::ranges::max(steps, {}, &Step::premise_count).premise_count > most_premises);
}

Sum in_terms_of_whole(const Excerpt& excerpt, Sum sum) {
  sum.rename([&](auto local) { return excerpt.original(local); });
  return sum;
}

// Leaves out the edges of the background, since a bound implies the weaker ones without saying.
void skip_background(Buffer<Implication>& walk, std::size_t first) {
  const Literal end = walk.back().target;
  walk.erase(std::remove_if(walk.begin() + static_cast<std::ptrdiff_t>(first), walk.end(),
                            [](Implication edge) { return edge.by == background; }),
             walk.end());
  assert(walk.size() > first);
  walk.back().target = end;
}

// Appends implications that lead from a contradictory literal to its negation: out to a clash
// along one branch of its consequences, and back along the other by contraposition.
void walk_to_negation(Propagator& propagator, Literal start, Buffer<Implication>& walk) {
  propagator.assume(start);
  const auto is_helper = [&](TrailIndex position) {
    return propagator.formula().is_helper(propagator.at(position).literal);
  };
  const Deduction& clash = propagator.clash();
  const std::size_t first = walk.size();
  for (TrailIndex m = clash.from; m != TrailIndex{0}; m = propagator.at(m).from) {
    walk.push_back({propagator.at(m).literal, propagator.at(m).by});
  }
  std::ranges::reverse(std::span(walk).subspan(first));

  ConstraintId by = clash.by;
  for (TrailIndex m = propagator.position_of(clash.literal.variable()); m != none<TrailIndex>;
       m = propagator.at(m).from) {
    if (is_helper(m)) {
      if (by == background) by = propagator.at(m).by;
      continue;
    }
    walk.push_back({~propagator.at(m).literal, by});
    by = propagator.at(m).by;
  }
  skip_background(walk, first);
  propagator.backtrack(TrailIndex{0});
}

// The contradictory variable that was declared first, which makes a natural start.
std::optional<Literal> find_pivot(const Excerpt& core) {
  const Contradictions contradictions(core.formula, Control());
  std::optional<Literal> pivot;
  for (std::size_t v = 0; v < core.variables.size(); ++v) {
    const Literal literal(id_at<Variable>(v));
    if (contradictions.of(literal.variable()) == none<ContradictionId>) continue;
    if (!pivot || core.original(literal) < core.original(*pivot)) pivot = literal;
  }
  return pivot;
}

Constraints sorted(const Constraints& ids, std::size_t bound) {
  Constraints result;
  if (ids.size() < bound / 256) {
    result = ids;
    std::ranges::sort(result);
  } else {
    result.reserve(ids.size());
    IdSet<ConstraintId>(bound, ids).for_each([&](ConstraintId id) { result.push_back(id); });
  }
  return result;
}

// Finds a core and explains it. If that is stopped, all of the first `constraints` are the reason.
template <typename Explain>
Reason explain_or_cite_all(const Formula& formula, std::size_t constraints, Clues clues,
                           Control& control, Explain explain) {
  try {
    Explainer explainer(formula, control, std::move(clues));
    Constraints core = explainer.find_core(Search::shortest);
    control.enter(Phase::minimising, core.size());
    return explain(explainer, std::move(core));
  } catch (const Stopped&) {
    Reason everything;
    everything.was_stopped = true;
    everything.constraints = all_constraints(formula);
    everything.constraints.resize(constraints);
    return everything;
  }
}

// Turns a refutation that cites `denial` into one case, which supposes it.
void suppose_denial(Proof& proof, ConstraintId denial, Literal supposed) {
  Proof inside = std::exchange(proof, {});
  proof.steps.push_back({Step::Kind::suppose, supposed, none<ConstraintId>, 0, 0});
  for (Step step : inside.steps) {
    const auto premises = inside.from(step);
    step.first_premise = static_cast<std::uint32_t>(proof.premises.size());
    if (step.by == denial) {
      step.by = background;
      proof.premises.push_back(supposed);
      ++step.premise_count;
    }
    proof.premises.insert(proof.premises.end(), premises.begin(), premises.end());
    proof.steps.push_back(step);
  }
}

// Readers expect to start from the fact that they wrote first.
void order_facts(Propagator& propagator, const Excerpt& core) {
  std::ranges::stable_sort(propagator.clauses().facts(), {},
                           [&](const Implication& fact) { return core.original(fact.by); });
}

}  // namespace

Explainer::Explainer(const Formula& formula, Control& control, Clues clues)
    : formula_(formula),
      control_(control),
      known_shortage_(std::move(clues.shortage)),
      excerpter_(formula) {
  control.enter(Phase::explaining);
  contradictions_ = clues.kernel ? std::make_shared<Contradictions>(formula, *clues.kernel, control)
                                 : std::make_shared<Contradictions>(formula, control);
  clues.kernel.reset();
  control.check();
}

Constraints Explainer::find_core(Search search) {
  if (formula_.is_binary() || formula_.first_false() != none<ConstraintId> ||
      !contradictions_->empty()) {
    return binary_core(formula_, *contradictions_, search, control_);
  }
  if (auto core = Refuter(formula_).from_facts()) return std::move(*core);
  if (!known_shortage_.empty()) return known_shortage_;
  if (!formula_.inequalities().empty()) {
    if (const auto shortage = find_shortage(formula_, control_)) return shortage->constraints();
  }
  const Constraints all = all_constraints(formula_);
  const auto engine = make_engine(formula_, control_);
  engine->solve(all, {});
  return engine->blamed(all);
}

// The steps of a small core take no time, so it gets them even after a stop.
bool Explainer::has_time_for(const Excerpt& core) const {
  constexpr std::size_t small = 100'000;
  return core.formula.literals() < small || !control_.should_stop();
}

// Returns what is known of the constraints that are left.
Buffer<CoreStatus> Explainer::shrink_by_counting(Excerpt& core, Reason& reason) {
  if (counting == Counting::off || core.formula.is_binary() ||
      core.formula.first_false() != none<ConstraintId> || !has_time_for(core) || find_pivot(core) ||
      Refuter(core.formula).from_facts())
    return {};
  auto shortage = least_shortage(core.formula, control_);
  if (!shortage) return {};
  reason.sum = in_terms_of_whole(core, std::move(shortage->sum));
  if (std::ranges::count(shortage->status, CoreStatus::removed) > 0)
    core = excerpter_.take(core.originals(shortage->constraints()));
  std::erase(shortage->status, CoreStatus::removed);
  reason.is_minimal = std::ranges::count(shortage->status, CoreStatus::candidate) == 0;
  return std::move(shortage->status);
}

Reason Explainer::explain(Constraints core, const StepFinder& find_steps) {
  Reason reason;
  Excerpt excerpt = excerpter_.take(std::move(core));
  Buffer<CoreStatus> known = shrink_by_counting(excerpt, reason);
  std::optional<Reason> larger_sum;
  if (!reason.is_minimal && has_time_for(excerpt)) {
    Core smaller = minimise(excerpt.formula, control_, std::move(known));
    if (smaller.constraints.size() < excerpt.constraints.size()) {
      if (reason.sum) larger_sum = in_original_terms(excerpt, std::exchange(reason, {}));
      excerpt = excerpter_.take(excerpt.originals(std::move(smaller.constraints)));
    }
    reason.is_minimal = smaller.minimal;
  }

  if (!find_steps) return in_original_terms(excerpt, std::move(reason));

  const std::size_t cited = excerpt.constraints.size();
  const bool may_add_up = !excerpt.formula.is_binary() || !excerpt.formula.inequalities().empty();
  if (has_time_for(excerpt) && (!reason.sum || cited <= few_steps)) {
    find_steps(excerpt,
               {.few_steps = reason.sum ? std::optional(few_steps) : std::nullopt,
                .may_go_on = [&] { return has_time_for(excerpt); }},
               reason);
  }
  if (!is_long_winded(reason.proof, cited)) {
    reason.sum.reset();
  } else if (!reason.sum && may_add_up) {
    if (auto shortage = find_shortage(excerpt.formula, control_))
      reason.sum = in_terms_of_whole(excerpt, std::move(shortage->sum));
  }
  if (reason.sum) reason.proof.reset();
  // A reason is worth more than a few constraints fewer.
  if (larger_sum && !reason.proof && !reason.sum) return std::move(*larger_sum);
  return in_original_terms(excerpt, std::move(reason));
}

Reason Explainer::explain(Constraints core) {
  return explain(std::move(core), std::bind_front(&Explainer::find_steps_and_cycle, this));
}

Reason Explainer::shrink(Constraints core) { return explain(std::move(core), nullptr); }

void Explainer::find_steps_and_cycle(Excerpt& core, ProofTask task, Reason& reason) const {
  const bool plainly_false = core.formula.first_false() != none<ConstraintId>;
  const auto pivot = plainly_false ? std::nullopt : find_pivot(core);
  if (pivot) core.formula.drop_wide_clauses();
  if (!has_time_for(core)) return;

  Propagator propagator(core.formula);
  order_facts(propagator, core);
  task.pivot = pivot;
  reason.proof = prove(propagator, task);
  if (pivot && reason.proof && reason.proof->steps.size() > 1 && has_time_for(core)) {
    // Every literal that a binary proof uses lies in its contradictory SCC.
    const Literal start = reason.proof->steps.front().literal;
    walk_to_negation(propagator, start, reason.cycle);
    walk_to_negation(propagator, ~start, reason.cycle);
  }
}

Reason Explainer::explain_goal(Constraints core, ConstraintId denial, std::optional<Literal> goal) {
  Reason reason = explain(std::move(core), [&](Excerpt& excerpt, ProofTask task, Reason& found) {
    Propagator propagator(excerpt.formula);
    order_facts(propagator, excerpt);
    if (goal) {
      const auto place =
          std::ranges::find(excerpt.constraints, denial) - excerpt.constraints.begin();
      propagator.enable(id_at<ConstraintId>(static_cast<std::size_t>(place)), false);
      task.goal = excerpt.local(*goal);
    }
    found.proof = prove(propagator, task);
  });
  if (reason.sum) reason.sum->suppose(denial);
  std::erase(reason.constraints, denial);
  if (reason.proof && !goal) suppose_denial(*reason.proof, denial, ~formula_goal(formula_));
  return reason;
}

Reason Explainer::in_original_terms(const Excerpt& excerpt, Reason reason) const {
  reason.constraints = sorted(excerpt.constraints, formula_.constraints());
  reason.contradictions = contradictions_;
  reason.was_stopped = !reason.proof && !reason.sum && !has_time_for(excerpt);
  for (Implication& edge : reason.cycle)
    edge = {excerpt.original(edge.target), excerpt.original(edge.by)};
  if (!reason.proof) return reason;
  for (Literal& premise : reason.proof->premises) premise = excerpt.original(premise);
  for (Step& step : reason.proof->steps) {
    if (step.has_literal()) step.literal = excerpt.original(step.literal);
    if (step.kind != Step::Kind::suppose) step.by = excerpt.original(step.by);
  }
  return reason;
}

Reason explain_conflict(const Formula& formula, Control& control, Clues clues) {
  return explain_or_cite_all(
      formula, formula.constraints(), std::move(clues), control,
      [](Explainer& explainer, Constraints core) { return explainer.explain(std::move(core)); });
}

Reason explain_reason(const Formula& denied, std::optional<Literal> goal, Control& control) {
  const auto denial = id_at<ConstraintId>(denied.constraints() - 1);
  return explain_or_cite_all(denied, index(denial), {}, control,
                             [&](Explainer& explainer, Constraints core) {
                               return explainer.explain_goal(std::move(core), denial, goal);
                             });
}

}  // namespace tsat::runtime
