#include "runtime/explain/rejections.hpp"

#include "runtime/explain/explainer.hpp"

namespace tsat::runtime {

Constraints core_within(const Formula& formula, const Constraints& chosen, Search search,
                        Control& control) {
  const Formula part = subformula(formula, chosen);
  Constraints core = Explainer(part, control).find_core(search);
  for (ConstraintId& id : core) id = chosen[index(id)];
  return core;
}

Rejections::Rejections(const Formula& formula, std::span<const ConstraintId> left_out)
    : formula_(formula), bare_(formula) {
  for (const ConstraintId id : left_out) bare_.propagator().enable(id, false);
}

void Rejections::admit(ConstraintId id) {
  bare_.propagator().enable(id, true);
  if (!from_facts_) return;
  from_facts_->propagator().enable(id, true);
  from_facts_->propagator().revisit(id);
}

// From the cheapest way to the one that always works.
Constraints Rejections::core_with(ConstraintId id, Control& control) {
  control.check();
  if (auto core = on_a_cycle(id)) return std::move(*core);
  if (auto core = against_facts(id)) return std::move(*core);
  if (!vicinity_) vicinity_.emplace(formula_);
  const auto is_in = [&](ConstraintId other) { return bare_.propagator().is_enabled(other); };
  if (auto core = vicinity_->core_round(id, is_in, control)) return std::move(*core);
  ++passes_;
  Constraints chosen = all_constraints(formula_);
  std::erase_if(chosen, [&](ConstraintId other) { return other != id && !is_in(other); });
  return core_within(formula_, chosen, Search::shortest, control);
}

// The others can hold, so a contradictory cycle must pass through this one.
std::optional<Constraints> Rejections::on_a_cycle(ConstraintId id) {
  std::optional<Constraints> core;
  formula_.for_each_clause(id, [&](std::span<const Literal> clause) {
    if (clause.empty()) core = Constraints{id};
  });
  bare_.propagator().enable(id, true);
  constexpr std::size_t most_starts = 16;
  const auto pairs = formula_.pairs(id);
  for (const Pair pair : pairs.first(std::min(pairs.size(), most_starts))) {
    if (!core) core = bare_.through(pair.first);
  }
  bare_.propagator().enable(id, false);
  return core;
}

std::optional<Constraints> Rejections::against_facts(ConstraintId id) {
  if (!from_facts_) {
    Propagator& propagator = from_facts_.emplace(formula_).propagator();
    for (const ConstraintId other : all_constraints(formula_))
      propagator.enable(other, bare_.propagator().is_enabled(other));
    propagator.assert_facts();
  }
  from_facts_->propagator().enable(id, true);
  auto core = from_facts_->against_facts(id);
  from_facts_->propagator().enable(id, false);
  return core;
}

std::size_t Rejections::work() {
  return bare_.propagator().work() + (from_facts_ ? from_facts_->propagator().work() : 0) +
         (vicinity_ ? vicinity_->work() : 0) + passes_ * formula_.literals();
}

}  // namespace tsat::runtime
