#include "runtime/explain/explainer.hpp"

#include <cassert>

#include "runtime/engine/engine.hpp"
#include "runtime/explain/minimise.hpp"
#include "runtime/explain/prover.hpp"
#include "runtime/explain/refuter.hpp"

namespace tsat::runtime {
namespace {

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
Reason explain_or_cite_all(const Formula& formula, std::size_t constraints, Control& control,
                           Explain explain) {
  try {
    Explainer explainer(formula, control);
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

Explainer::Explainer(const Formula& formula, Control& control)
    : formula_(formula), control_(control), excerpter_(formula) {
  control.enter(Phase::explaining);
  contradictions_ = std::make_shared<Contradictions>(formula, control);
  control.check();
}

Constraints Explainer::find_core(Search search) {
  if (formula_.is_binary() || formula_.first_false() != none<ConstraintId> ||
      !contradictions_->empty()) {
    return binary_core(formula_, *contradictions_, search, control_);
  }
  if (auto core = Refuter(formula_).from_facts()) return std::move(*core);
  const Constraints all = all_constraints(formula_);
  const auto engine = make_engine(formula_, control_);
  engine->solve(all, {});
  return engine->blamed(all);
}

Excerpt Explainer::shrink(Constraints core, bool& minimal) {
  Excerpt excerpt = excerpter_.take(std::move(core));
  if (!has_time_for(excerpt)) return excerpt;
  Core smaller = minimise(excerpt.formula, control_);
  minimal = smaller.minimal;
  if (smaller.constraints.size() == excerpt.constraints.size()) return excerpt;
  return excerpter_.take(excerpt.originals(std::move(smaller.constraints)));
}

// The steps of a small core take no time, so it gets them even after a stop.
bool Explainer::has_time_for(const Excerpt& core) const {
  constexpr std::size_t small = 100'000;
  return core.formula.literals() < small || !control_.should_stop();
}

Reason Explainer::explain(Constraints core) {
  Reason reason;
  Excerpt excerpt = shrink(std::move(core), reason.is_minimal);
  if (has_time_for(excerpt)) find_steps_and_cycle(excerpt, reason);
  return in_original_terms(excerpt, std::move(reason));
}

void Explainer::find_steps_and_cycle(Excerpt& core, Reason& reason) const {
  const bool plainly_false = core.formula.first_false() != none<ConstraintId>;
  const auto pivot = plainly_false ? std::nullopt : find_pivot(core);
  if (pivot) core.formula.drop_wide_clauses();
  if (!has_time_for(core)) return;

  Propagator propagator(core.formula);
  order_facts(propagator, core);
  reason.proof =
      prove(propagator, {.pivot = pivot, .may_go_on = [&] { return has_time_for(core); }});
  if (pivot && reason.proof && reason.proof->steps.size() > 1 && has_time_for(core)) {
    // Every literal that a binary proof uses lies in its contradictory SCC.
    const Literal start = reason.proof->steps.front().literal;
    walk_to_negation(propagator, start, reason.cycle);
    walk_to_negation(propagator, ~start, reason.cycle);
  }
}

Reason Explainer::explain_goal(Constraints core, std::optional<Literal> goal) {
  Reason reason;
  const Excerpt excerpt = shrink(std::move(core), reason.is_minimal);
  const auto denial = id_at<ConstraintId>(formula_.constraints() - 1);
  Propagator propagator(excerpt.formula);
  order_facts(propagator, excerpt);
  if (goal) {
    const auto place = std::ranges::find(excerpt.constraints, denial) - excerpt.constraints.begin();
    propagator.enable(id_at<ConstraintId>(static_cast<std::size_t>(place)), false);
  }
  reason.proof =
      prove(propagator, {.goal = goal ? std::optional(excerpt.local(*goal)) : std::nullopt,
                         .may_go_on = [&] { return has_time_for(excerpt); }});
  reason = in_original_terms(excerpt, std::move(reason));
  std::erase(reason.constraints, denial);
  if (reason.proof && !goal) suppose_denial(*reason.proof, denial, ~formula_goal(formula_));
  return reason;
}

Reason Explainer::in_original_terms(const Excerpt& excerpt, Reason reason) const {
  reason.constraints = sorted(excerpt.constraints, formula_.constraints());
  reason.contradictions = contradictions_;
  reason.was_stopped = !reason.proof && !has_time_for(excerpt);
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

Reason explain_conflict(const Formula& formula, Control& control) {
  return explain_or_cite_all(
      formula, formula.constraints(), control,
      [](Explainer& explainer, Constraints core) { return explainer.explain(std::move(core)); });
}

Reason explain_reason(const Formula& denied, std::optional<Literal> goal, Control& control) {
  return explain_or_cite_all(denied, denied.constraints() - 1, control,
                             [&](Explainer& explainer, Constraints core) {
                               return explainer.explain_goal(std::move(core), goal);
                             });
}

}  // namespace tsat::runtime
