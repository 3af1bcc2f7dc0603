#include "runtime/propagator.hpp"

#include <cassert>

namespace tsat::runtime {

Propagator::Propagator(const Formula& formula)
    : formula_(formula),
      clauses_(formula),
      disabled_(formula.constraints()),
      true_(2 * formula.variables(), Truth::no),
      position_(formula.variables()),
      unfalsified_(formula.wide_clauses()) {
  trail_.reserve(formula.variables());
  for (std::size_t w = 0; w < unfalsified_.size(); ++w) {
    unfalsified_[w] = static_cast<std::uint32_t>(formula.clause(id_at<WideId>(w)).size());
  }
}

bool Propagator::assert_facts() {
  for (const auto [literal, by] : clauses_.facts()) {
    if (is_enabled(by) && !deduce({literal, by})) return false;
  }
  return propagate();
}

bool Propagator::shorten_wide(Literal literal) {
  bool consistent = true;
  const auto shortened = clauses_.shortened_by(literal);
  work_ += shortened.size();
  // The counts must all go down even after a clash, since backtracking raises them all.
  for (const WideId id : shortened) {
    if (--unfalsified_[index(id)] <= 1 && consistent && is_enabled(formula_.owner(id)))
      consistent = deduce_from_wide(id);
  }
  return consistent;
}

// At most one literal of the clause is not false.
bool Propagator::deduce_from_wide(WideId id) {
  const auto clause = formula_.clause(id);
  const auto last = std::ranges::find_if(clause, [&](Literal other) { return !is_true(~other); });
  Deduction deduction{last == clause.end() ? clause.front() : *last, formula_.owner(id),
                      none<TrailIndex>, id};
  if (deduction.by == background && !is_true(deduction.literal)) {
    for_each_premise(deduction, [&](TrailIndex premise) {
      deduction.by = std::min(deduction.by, credit_for(at(premise)));
    });
  }
  return deduce(deduction);
}

bool Propagator::revisit(ConstraintId id) {
  bool consistent = true;
  const auto follow = [&](Literal unless, Literal then) {
    if (consistent && is_true(~unless))
      consistent = deduce({then, id, position_of(unless.variable())});
  };
  for (const Pair pair : formula_.pairs(id)) {
    if (consistent && pair.is_fact()) consistent = deduce({pair.first, id});
    follow(pair.first, pair.second);
    follow(pair.second, pair.first);
  }
  formula_.for_each_wide(id, [&](WideId wide) {
    if (consistent && unfalsified_[index(wide)] <= 1) consistent = deduce_from_wide(wide);
  });
  return consistent && propagate();
}

void Propagator::backtrack(TrailIndex position) {
  assert(position <= now());
  if (!unfalsified_.empty()) {
    for (std::size_t t = index(position); t < head_; ++t) {
      for (const WideId id : clauses_.shortened_by(trail_[t].literal)) ++unfalsified_[index(id)];
    }
  }
  for (const Deduction& undone : since(position)) true_[undone.literal.code()] = Truth::no;
  trail_.resize(index(position));
  head_ = std::min(head_, trail_.size());
}

}  // namespace tsat::runtime
