#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

Walker::Walker(const Formula& formula, Assignment solution, Control& control,
               std::span<const ConstraintId> left_out)
    : formula_(formula),
      control_(control),
      propagator_(formula),
      solution_(std::move(solution)),
      witnesses_(formula.wide_clauses(), 0) {
  for (const ConstraintId id : left_out) propagator_.enable(id, false);
  propagator_.assert_facts();
}

bool Walker::reach(Literal literal) {
  if (propagator_.is_true(~literal)) return false;
  if (shortcuts_ && shortcuts_->refute(literal)) {
    propagator_.assume(~literal);
    return false;
  }
  const std::size_t work = propagator_.work();
  const Outcome outcome = attempt_near_first(literal);
  if (outcome == Outcome::moved) return true;
  wasted_ += propagator_.work() - work;
  if (wasted_ > 8 * (formula_.literals() + formula_.variables())) {
    shortcuts_.emplace(propagator_);
    wasted_ = 0;
  }
  if (outcome == Outcome::unknown && ask_engine({}, {&literal, 1})) return true;
  // Learning the culprit spares the same long walk from every other literal that leads to it.
  if (culprit_) propagator_.assume(~*culprit_);
  propagator_.assume(~literal);
  return false;
}

Walker::Outcome Walker::reach_nearby(Literal literal, std::size_t limit) {
  const Outcome outcome = attempt({&literal, 1}, limit);
  if (culprit_) propagator_.assume(~*culprit_);
  return outcome;
}

bool Walker::reach_alone(Literal literal) {
  const TrailIndex start = propagator_.now();
  for (std::size_t v = 0; v < formula_.user_variables(); ++v) {
    const auto variable = id_at<Variable>(v);
    propagator_.deduce({variable == literal.variable() ? literal : solution_.literal(variable)});
  }
  const bool moved = propagator_.is_true(literal) && propagator_.propagate() &&
                     complete(start, unlimited) == Outcome::moved;
  if (moved) adopt_trail(start);
  propagator_.backtrack(start);
  return moved;
}

bool Walker::reach_all(const Formula& extra) {
  if (extra.first_false() != none<ConstraintId>) return false;
  std::vector<Literal> facts;
  std::vector<std::vector<Literal>> demands;
  for (const ConstraintId id : all_constraints(extra)) {
    extra.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (std::ranges::any_of(clause, [&](Literal literal) { return extra.is_helper(literal); }))
        return;
      if (clause.size() == 1) {
        facts.push_back(clause.front());
      } else {
        demands.emplace_back(clause.begin(), clause.end());
      }
    });
  }
  // Each guess looks at all the demands, so many are the engine's job.
  constexpr std::size_t most_demands = 200;
  const bool has_helpers = extra.variables() > extra.user_variables();
  const bool is_plain = !has_helpers && demands.size() <= most_demands;
  const Outcome outcome = attempt(facts, unlimited, is_plain ? Demands(demands) : Demands());
  if (outcome == Outcome::impossible || (outcome == Outcome::moved && is_plain))
    return outcome == Outcome::moved;
  return demands.empty() && !has_helpers ? ask_engine({}, facts)
                                         : move_to(engine().solve_with(extra));
}

bool Walker::push(Literal literal) {
  if (!solution_.holds(literal) && !reach(literal)) return false;
  pushed_.push_back(literal);
  pushed_at_.push_back(propagator_.now());
  return propagator_.assume(literal);
}

void Walker::settle_all_off() {
  for (std::size_t v = 0; v < formula_.user_variables(); ++v) {
    const Literal off(id_at<Variable>(v), true);
    if (solution_.holds(off)) propagator_.deduce({off});
  }
  propagator_.propagate();
}

void Walker::pop() {
  propagator_.backtrack(pushed_at_.back());
  pushed_.pop_back();
  pushed_at_.pop_back();
}

bool Walker::admit(ConstraintId id) {
  // Facts go first, while what a failure teaches does not yet depend on this constraint.
  for (const Pair pair : formula_.pairs(id)) {
    if (pair.is_fact() && !solution_.holds(pair) && !reach(pair.first)) return false;
  }
  propagator_.enable(id, true);
  Outcome outcome = Outcome::moved;
  formula_.for_each_clause(id, [&](std::span<const Literal> clause) {
    if (outcome == Outcome::moved && !solution_.holds_any(clause)) outcome = satisfy(clause);
  });
  if (outcome != Outcome::moved) {
    propagator_.enable(id, false);
    if (outcome == Outcome::impossible || !ask_engine({&id, 1}, {})) return false;
    propagator_.enable(id, true);
  }
  if (engine_) engine_->require(id);
  return propagator_.revisit(id);
}

// Tries the literals side by side under a growing limit, so that the cheapest move wins.
Walker::Outcome Walker::satisfy(std::span<const Literal> clause) {
  for (std::size_t limit = 16;; limit *= 4) {
    Outcome best = Outcome::impossible;
    for (const Literal literal : clause) {
      const Outcome outcome = attempt({&literal, 1}, limit);
      if (outcome == Outcome::moved) return outcome;
      if (outcome != Outcome::impossible && best != Outcome::too_far) best = outcome;
    }
    if (best != Outcome::too_far) return best;
  }
}

Walker::Outcome Walker::attempt(std::span<const Literal> literals, std::size_t limit,
                                Demands demands, Guessing guessing) {
  control_.tick();
  const TrailIndex start = propagator_.now();
  const bool consistent =
      std::ranges::all_of(literals, [&](Literal literal) { return propagator_.deduce({literal}); });
  culprit_.reset();
  const Outcome outcome =
      consistent ? complete(start, limit, demands, guessing) : Outcome::impossible;
  if (outcome == Outcome::moved) adopt_trail(start);
  propagator_.backtrack(start);
  return outcome;
}

// Guesses can push a change down a whole chain of sums, where guessing the other way would absorb
// it at once.
Walker::Outcome Walker::attempt_near_first(Literal literal) {
  constexpr std::size_t near = 500;
  if (formula_.is_binary()) return attempt({&literal, 1}, unlimited);
  if (const Outcome outcome = attempt({&literal, 1}, near); outcome != Outcome::too_far)
    return outcome;
  if (!guesses_.empty() &&
      attempt({&literal, 1}, near, {}, Guessing::last_literal) == Outcome::moved)
    return Outcome::moved;
  return attempt({&literal, 1}, unlimited);
}

void Walker::adopt_trail(TrailIndex start) {
  moved_.clear();
  for (const Deduction& deduction : propagator_.since(start)) {
    if (!solution_.holds(deduction.literal)) moved_.push_back(deduction.literal);
    solution_.make_true(deduction.literal);
  }
}

Walker::Outcome Walker::probe(ConstraintId id, Constraints* core) {
  control_.tick();
  bool is_false = false;
  formula_.for_each_wide(id, [&](WideId wide) { is_false |= formula_.clause(wide).empty(); });
  if (is_false) return Outcome::impossible;
  probed_pairs_ = formula_.pairs(id);
  formula_.for_each_wide(id, [&](WideId wide) { probed_wide_.push_back(wide); });
  core_ = core;

  const TrailIndex start = propagator_.now();
  propagator_.enable(id, true);
  const bool is_consistent = propagator_.revisit(id);
  if (!is_consistent) cite_clash();
  const Outcome outcome = is_consistent ? complete(start, unlimited) : Outcome::impossible;
  leave_out({&id, 1}, start);
  probed_pairs_ = {};
  probed_wide_.clear();
  core_ = nullptr;
  return outcome;
}

TrailIndex Walker::take_in(std::span<const ConstraintId> ids) {
  const TrailIndex start = propagator_.now();
  for (const ConstraintId id : ids) {
    propagator_.enable(id, true);
    propagator_.revisit(id);
  }
  return start;
}

void Walker::leave_out(std::span<const ConstraintId> ids, TrailIndex taken_at) {
  propagator_.backtrack(taken_at);
  for (const ConstraintId id : ids) propagator_.enable(id, false);
}

// A binary formula needs it only for clauses from outside, which may be wide.
OpenEngine& Walker::engine() {
  if (!engine_) {
    // Loading can be stopped, so the engine is kept only once it is whole.
    auto whole = make_cadical_engine(formula_, control_);
    for (const ConstraintId id : all_constraints(formula_)) {
      if (propagator_.is_enabled(id)) whole->require(id);
    }
    engine_ = std::move(whole);
  }
  if (most_conflicts_ != unlimited) engine_->limit_conflicts(most_conflicts_);
  return *engine_;
}

bool Walker::ask_engine(std::span<const ConstraintId> trial, std::span<const Literal> wanted) {
  std::vector<Literal> assumed = pushed_;
  assumed.insert(assumed.end(), wanted.begin(), wanted.end());
  return move_to(engine().solve(trial, assumed));
}

bool Walker::move_to(std::optional<Assignment> found) {
  if (!found) return false;
  moved_.clear();
  for (std::size_t v = 0; v < formula_.variables(); ++v) {
    const Literal literal = found->literal(id_at<Variable>(v));
    if (!solution_.holds(literal)) moved_.push_back(literal);
  }
  solution_ = std::move(*found);
  return true;
}

}  // namespace tsat::runtime
