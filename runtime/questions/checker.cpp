#include "runtime/questions/checker.hpp"

namespace tsat::runtime {

bool satisfies(const Formula& formula, const Assignment& values) {
  for (std::size_t w = 0; w < formula.wide_clauses(); ++w) {
    if (!values.holds_any(formula.clause(id_at<WideId>(w)))) return false;
  }
  bool all_hold = true;
  formula.for_each_pair([&](Pair pair, ConstraintId /*id*/) { all_hold &= values.holds(pair); });
  return all_hold;
}

Checker::Checker(const Formula& formula) : formula_(formula) {
  if (formula.variables() == formula.user_variables()) return;
  propagator_.emplace(formula);
  for (const ConstraintId id : all_constraints(formula)) propagator_->enable(id, false);
}

Constraints Checker::broken_by(const Assignment& values, Control& control) {
  if (propagator_) {
    propagator_->backtrack(TrailIndex{0});
    for (std::size_t v = 0; v < formula_.user_variables(); ++v)
      propagator_->deduce({values.literal(id_at<Variable>(v))});
    propagator_->propagate();
  }
  Constraints broken;
  for (std::size_t c = 0; c < formula_.constraints(); ++c) {
    control.tick();
    if (!holds(id_at<ConstraintId>(c), values)) broken.push_back(id_at<ConstraintId>(c));
  }
  return broken;
}

bool Checker::holds(ConstraintId id, const Assignment& values) {
  bool holds = true;
  bool has_helpers = false;
  formula_.for_each_clause(id, [&](std::span<const Literal> clause) {
    if (std::ranges::any_of(clause, [&](Literal literal) { return formula_.is_helper(literal); })) {
      has_helpers = true;
    } else if (!values.holds_any(clause)) {
      holds = false;
    }
  });
  if (!holds || !has_helpers || !propagator_) return holds;

  // Lowering sees to it that propagation finds a clash once the user's variables are all set.
  const TrailIndex start = propagator_->now();
  propagator_->enable(id, true);
  holds = propagator_->revisit(id);
  propagator_->enable(id, false);
  propagator_->backtrack(start);
  return holds;
}

}  // namespace tsat::runtime
