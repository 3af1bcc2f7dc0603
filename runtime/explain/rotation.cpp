#include "runtime/explain/rotation.hpp"

namespace tsat::runtime {

Rotation::Rotation(const Formula& formula, Buffer<CoreStatus>& status, Control& control)
    : formula_(formula),
      control_(control),
      status_(status),
      clauses_(formula),
      just_flipped_(formula.variables()) {}

std::span<const Literal> Rotation::literals(const Clause& clause) const {
  return clause.wide == none<WideId> ? clause.pair : formula_.clause(clause.wide);
}

bool Rotation::holds(const Clause& clause) const {
  return clause.wide == none<WideId> ? values_.holds_any(clause.pair)
                                     : true_literals_[index(clause.wide)] > 0;
}

// The literal must be false so far.
void Rotation::set(Literal literal) {
  values_.make_true(literal);
  for (const WideId id : clauses_.shortened_by(literal)) --true_literals_[index(id)];
  for (const WideId id : clauses_.shortened_by(~literal)) ++true_literals_[index(id)];
}

Constraints Rotation::run(Assignment values, ConstraintId broken) {
  values_ = std::move(values);
  true_literals_.resize(formula_.wide_clauses());
  for (std::size_t w = 0; w < true_literals_.size(); ++w) {
    true_literals_[w] = static_cast<std::uint32_t>(
        std::ranges::count_if(formula_.clause(id_at<WideId>(w)),
                              [&](Literal literal) { return values_.holds(literal); }));
  }
  flips_.clear();
  broken_.clear();
  for (const Pair pair : formula_.pairs(broken)) {
    if (!values_.holds(pair)) broken_.push_back({{pair.first, pair.second}, none<WideId>, broken});
  }
  formula_.for_each_wide(broken, [&](WideId id) {
    if (true_literals_[index(id)] == 0) broken_.push_back({{}, id, broken});
  });

  // A variable in very many clauses is costly to flip, and a fresh solve is then the better buy.
  const std::size_t limit = work_ + 64 * formula_.literals();
  Constraints needed;
  Buffer<Stop> way;
  if (!broken_.empty()) way.push_back({0, 0, 0});
  while (!way.empty() && work_ < limit) {
    control_.tick();
    Stop& here = way.back();
    const auto choices = literals(broken_[here.first_broken]);
    if (here.literals_tried == choices.size()) {
      undo(here);
      way.pop_back();
      continue;
    }
    Stop next{static_cast<std::uint32_t>(broken_.size()), static_cast<std::uint32_t>(flips_.size()),
              0};
    const bool is_mended = mend(here.first_broken, choices[here.literals_tried++]);
    next.is_detour = is_mended && status_[index(broken_.back().owner)] != CoreStatus::candidate;
    if (!is_mended || (next.is_detour && (here.is_detour || !allows_detours_))) {
      undo(next);
      continue;
    }
    if (!next.is_detour) needed.push_back(broken_.back().owner);
    status_[index(broken_.back().owner)] = CoreStatus::necessary;
    way.push_back(next);
  }
  return needed;
}

// Flips until the broken constraint holds. Succeeds if that leaves one constraint broken,
// whose broken clauses it appends to `broken_`.
bool Rotation::mend(std::size_t first_broken, Literal first_flip) {
  const ConstraintId mending = broken_[first_broken].owner;
  const std::size_t flips_before = flips_.size();
  to_check_.assign(broken_.begin() + static_cast<std::ptrdiff_t>(first_broken), broken_.end());
  flip(first_flip);
  bool mended = true;
  for (std::size_t i = 0; mended && i < to_check_.size(); ++i) {
    const Clause clause = to_check_[i];
    if ((clause.owner == mending || clause.owner == background) && !holds(clause))
      mended = flip_one_of(clause);
  }
  for (const Literal literal : std::span(flips_).subspan(flips_before))
    just_flipped_.erase(literal.variable());
  if (!mended) return false;

  ConstraintId next = none<ConstraintId>;
  for (const Clause& clause : to_check_) {
    if (holds(clause)) continue;
    if (clause.owner == background || (next != none<ConstraintId> && clause.owner != next))
      return false;
    next = clause.owner;
    broken_.push_back(clause);
  }
  return next != none<ConstraintId>;
}

bool Rotation::flip_one_of(const Clause& clause) {
  const auto choices = literals(clause);
  work_ += choices.size();
  // Helpers have the highest numbers, and flipping one disturbs no other constraint.
  std::optional<Literal> best;
  for (const Literal literal : choices) {
    if (!just_flipped_.contains(literal.variable()))
      best = std::max(literal, best.value_or(literal));
  }
  if (best) flip(*best);
  return best.has_value();
}

void Rotation::flip(Literal literal) {
  set(literal);
  flips_.push_back(literal);
  just_flipped_.insert(literal.variable());
  const auto counts = [&](ConstraintId id) {
    return id == background || status_[index(id)] != CoreStatus::removed;
  };
  for (const auto [other, by] : clauses_.implied_by(literal)) {
    if (!values_.holds(other) && counts(by))
      to_check_.push_back({{~literal, other}, none<WideId>, by});
  }
  work_ += clauses_.implied_by(literal).size() + 1;
  for (const WideId id : clauses_.shortened_by(literal)) {
    ++work_;
    if (true_literals_[index(id)] == 0 && counts(formula_.owner(id)))
      to_check_.push_back({{}, id, formula_.owner(id)});
  }
}

void Rotation::undo(const Stop& stop) {
  for (; flips_.size() > stop.first_flip; flips_.pop_back()) set(~flips_.back());
  broken_.resize(stop.first_broken);
}

}  // namespace tsat::runtime
