#pragma once

#include <algorithm>
#include <queue>
#include <vector>

#include "runtime/clause_index.hpp"
#include "runtime/id_set.hpp"

namespace tsat::runtime {

/// A place on a propagator's trail.
enum class TrailIndex : std::uint32_t {};

/// A literal and its reason. With no constraint it was assumed; with nothing else it is a fact. It
/// is by the `background` only if no constraint had a hand in it, even through a shared helper.
struct Deduction {
  Literal literal;
  ConstraintId by = none<ConstraintId>;
  TrailIndex from = none<TrailIndex>;  ///< the premise, if the clause is binary
  WideId wide = none<WideId>;
};

/// Places on the trail that are still to be explained, taken from the latest to the earliest, each
/// once.
class Agenda {
 public:
  bool empty() const { return heap_.empty(); }
  void add(TrailIndex position) { heap_.push(position); }
  TrailIndex latest() const { return heap_.top(); }
  TrailIndex take() {
    const TrailIndex position = heap_.top();
    while (!heap_.empty() && heap_.top() == position) heap_.pop();
    return position;
  }

 private:
  std::priority_queue<TrailIndex> heap_;
};

/// Unit propagation that remembers its reasons.
///
/// It runs breadth first, so deductions are as short as they can be. It crosses a constraint's
/// helpers at once and credits the literal that it came from, so a constraint is always one step.
/// Empty clauses are the caller's to look for.
class Propagator {
 public:
  explicit Propagator(const Formula& formula);

  const Formula& formula() const { return formula_; }
  const ClauseIndex& clauses() const { return clauses_; }
  ClauseIndex& clauses() { return clauses_; }
  /// Constraints start enabled. A change does not revisit what has been propagated.
  void enable(ConstraintId id, bool on) { disabled_.set(id, !on); }
  bool is_enabled(ConstraintId id) const { return id == background || !disabled_.contains(id); }

  bool is_true(Literal literal) const { return true_[literal.code()] == Truth::yes; }
  bool is_open(Literal literal) const { return !is_true(literal) && !is_true(~literal); }
  TrailIndex now() const { return id_at<TrailIndex>(trail_.size()); }
  TrailIndex position_of(Variable variable) const { return position_[index(variable)]; }
  const Deduction& at(TrailIndex position) const { return trail_[index(position)]; }
  std::span<const Deduction> since(TrailIndex position) const {
    return std::span(trail_).subspan(index(position));
  }
  /// Clauses looked at so far, for budgets.
  std::size_t work() const { return work_; }

  /// Makes a literal true. These all return false on a clash.
  bool deduce(const Deduction& deduction) {
    if (is_true(deduction.literal)) return true;
    if (is_true(~deduction.literal)) {
      clash_ = deduction;
      return false;
    }
    true_[deduction.literal.code()] = Truth::yes;
    position_[index(deduction.literal.variable())] = now();
    trail_.push_back(deduction);
    return true;
  }
  bool assume(Literal literal) { return deduce({literal}) && propagate(); }
  /// Deduces every enabled fact, then propagates them side by side.
  bool assert_facts();
  /// Propagates a constraint that has just been enabled under what holds already.
  bool revisit(ConstraintId id);
  bool propagate() {
    return propagate([](Literal) { return true; });
  }
  /// Follows the binary clauses of only those literals for which `follow` holds.
  template <typename Follow>
  bool propagate(Follow follow);

  void backtrack(TrailIndex position);

  /// The constraint that a helper passes on to what the background deduces from it.
  ConstraintId credit_for(const Deduction& premise) const {
    return formula_.is_helper(premise.literal) && premise.by != none<ConstraintId> ? premise.by
                                                                                   : background;
  }

  /// The last deduction that failed because its literal was false.
  const Deduction& clash() const { return clash_; }

  /// Calls `visit(position)` for each literal that a deduction rests on directly.
  template <typename Visit>
  void for_each_premise(const Deduction& deduction, Visit visit) const {
    if (deduction.from != none<TrailIndex>) visit(deduction.from);
    if (deduction.wide == none<WideId>) return;
    for (const Literal literal : formula_.clause(deduction.wide)) {
      if (literal != deduction.literal) visit(position_of(literal.variable()));
    }
  }

  /// Calls `visit(deduction)` for the clash and all that it rests on, latest first.
  template <typename Visit>
  void trace_clash(Visit visit) const {
    Agenda agenda = clash_agenda(visit);
    while (!agenda.empty()) explain(agenda.take(), agenda, visit);
  }

  /// Traces the clash back only to its culprit, which it returns: the latest user literal that
  /// leads to the clash by itself, given what held before the assumption at `start`.
  template <typename Visit>
  Literal trace_to_culprit(TrailIndex start, Visit visit) const {
    Agenda agenda = clash_agenda(visit);
    for (;;) {
      const TrailIndex position = agenda.take();
      const bool alone = agenda.empty() || agenda.latest() < start;
      if (position <= start || (alone && !formula_.is_helper(at(position).literal)))
        return at(position).literal;
      explain(position, agenda, visit);
    }
  }
  Literal culprit(TrailIndex start) const {
    return trace_to_culprit(start, [](const Deduction&) {});
  }
  /// The latest assumption that the clash rests on, if there is one from `start` on.
  std::optional<TrailIndex> latest_assumption(TrailIndex start) const {
    const auto ignore = [](const Deduction&) {};
    for (Agenda agenda = clash_agenda(ignore); !agenda.empty() && agenda.latest() >= start;) {
      const TrailIndex position = agenda.take();
      if (at(position).by == none<ConstraintId>) return position;
      explain(position, agenda, ignore);
    }
    return std::nullopt;
  }

 private:
  enum class Truth : std::uint8_t { no, yes };  // not a character type, which would alias all else

  template <typename Visit>
  Agenda clash_agenda(Visit& visit) const {
    Agenda agenda;
    visit(clash_);
    agenda.add(position_of(clash_.literal.variable()));
    for_each_premise(clash_, [&](TrailIndex premise) { agenda.add(premise); });
    return agenda;
  }
  template <typename Visit>
  void explain(TrailIndex position, Agenda& agenda, Visit& visit) const {
    visit(at(position));
    for_each_premise(at(position), [&](TrailIndex premise) { agenda.add(premise); });
  }

  template <typename Follow>
  bool follow_pairs(TrailIndex from, Follow& follow);
  bool shorten_wide(Literal literal);
  bool deduce_from_wide(WideId id);
  void prefetch_ahead() const;

  const Formula& formula_;
  ClauseIndex clauses_;
  IdSet<ConstraintId> disabled_;
  Buffer<Truth> true_;
  Buffer<TrailIndex> position_;
  Buffer<std::uint32_t> unfalsified_;  // for each wide clause, as of `head_`
  Buffer<Deduction> trail_;
  std::size_t head_ = 0;  // the trail before it has been propagated
  std::vector<Implication> helpers_to_cross_;
  Deduction clash_{};
  std::size_t work_ = 0;
};

template <typename Follow>
bool Propagator::propagate(Follow follow) {
  while (head_ < trail_.size()) {
    prefetch_ahead();
    const Literal literal = trail_[head_].literal;
    if (follow(literal) && !follow_pairs(id_at<TrailIndex>(head_), follow)) return false;
    ++head_;
    if (!unfalsified_.empty() && !shorten_wide(literal)) return false;
  }
  return true;
}

template <typename Follow>
bool Propagator::follow_pairs(TrailIndex from, Follow& follow) {
  helpers_to_cross_.clear();
  for (Implication source{at(from).literal, credit_for(at(from))};;) {
    const auto implications = clauses_.implied_by(source.target);
    work_ += implications.size() + 1;
    for (auto [target, by] : implications) {
      if (is_true(target) || !is_enabled(by)) continue;
      if (by == background) by = source.by;
      if (!deduce({target, by, from})) return false;
      if (formula_.is_helper(target) && follow(target)) helpers_to_cross_.push_back({target, by});
    }
    if (helpers_to_cross_.empty()) return true;
    source = helpers_to_cross_.back();
    helpers_to_cross_.pop_back();
  }
}

inline void Propagator::prefetch_ahead() const {
  constexpr std::size_t far = 8;
  const auto& graph = clauses_.implications();
  if (head_ + far < trail_.size()) graph.prefetch_bounds(trail_[head_ + far].literal.code());
  if (head_ + far / 2 < trail_.size()) graph.prefetch_items(trail_[head_ + far / 2].literal.code());
}

}  // namespace tsat::runtime
