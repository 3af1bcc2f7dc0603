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
  const Outcome outcome = attempt({&literal, 1}, unlimited);
  if (outcome == Outcome::moved) return true;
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

bool Walker::reach_all(std::span<const Literal> literals) {
  const Outcome outcome = attempt(literals, unlimited);
  return outcome == Outcome::moved || (outcome == Outcome::unknown && ask_engine({}, literals));
}

bool Walker::push(Literal literal) {
  if (!solution_.holds(literal) && !reach(literal)) return false;
  pushed_.push_back(literal);
  pushed_at_.push_back(propagator_.now());
  return propagator_.assume(literal);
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

Walker::Outcome Walker::attempt(std::span<const Literal> literals, std::size_t limit) {
  control_.tick();
  const TrailIndex start = propagator_.now();
  const bool consistent =
      std::ranges::all_of(literals, [&](Literal literal) { return propagator_.deduce({literal}); });
  culprit_.reset();
  const Outcome outcome = consistent ? complete(start, limit) : Outcome::impossible;
  if (outcome == Outcome::moved) adopt_trail(start);
  propagator_.backtrack(start);
  return outcome;
}

void Walker::adopt_trail(TrailIndex start) {
  moved_.clear();
  for (const Deduction& deduction : propagator_.since(start)) {
    if (!solution_.holds(deduction.literal)) moved_.push_back(deduction.literal);
    solution_.make_true(deduction.literal);
  }
}

// Extends the trail until, laid over the solution, it breaks no clause that held.
Walker::Outcome Walker::complete(TrailIndex start, std::size_t limit) {
  std::size_t flips = 0;
  // What a literal of the solution implies is in the solution too, so only flips are followed.
  const auto follow = [&](Literal literal) {
    return !solution_.holds(literal) && ++flips <= limit;
  };
  if (!propagator_.propagate(follow)) {
    culprit_ = propagator_.culprit(start);
    return Outcome::impossible;
  }

  bool rests_on_guess = false;
  for (auto position = start;
       flips <= limit && !formula_.is_binary() && position < propagator_.now();) {
    const auto guess = needed_guess(propagator_.at(position).literal);
    if (!guess) {
      position = id_at<TrailIndex>(index(position) + 1);
      continue;
    }
    const TrailIndex before = propagator_.now();
    propagator_.deduce({*guess});
    if (propagator_.propagate(follow)) {
      rests_on_guess = true;
      continue;
    }
    propagator_.backtrack(before);
    propagator_.deduce({~*guess});
    if (!propagator_.propagate(follow))
      return rests_on_guess ? Outcome::unknown : Outcome::impossible;
  }
  return flips <= limit ? Outcome::moved : Outcome::too_far;
}

// An open literal of some wide clause that a flip has broken.
std::optional<Literal> Walker::needed_guess(Literal flipped) {
  if (solution_.holds(flipped)) return std::nullopt;
  const auto holds = [&](Literal literal) {
    return propagator_.is_open(literal) ? solution_.holds(literal) : propagator_.is_true(literal);
  };
  for (const WideId id : propagator_.clauses().shortened_by(flipped)) {
    const auto clause = formula_.clause(id);
    if (!propagator_.is_enabled(formula_.owner(id))) continue;
    // Going on from the last literal that held keeps a walk along a long clause linear.
    std::uint32_t& witness = witnesses_[index(id)];
    std::size_t tried = 0;
    for (; tried < clause.size() && !holds(clause[witness]); ++tried)
      witness = witness + 1 == clause.size() ? 0 : witness + 1;
    if (tried < clause.size()) continue;
    // Propagation has found no clash, so there is one.
    return *std::ranges::find_if(clause,
                                 [&](Literal literal) { return propagator_.is_open(literal); });
  }
  return std::nullopt;
}

bool Walker::ask_engine(std::span<const ConstraintId> trial, std::span<const Literal> wanted) {
  if (!engine_) {
    // Loading can be stopped, so the engine is kept only once it is whole.
    auto engine = make_engine(formula_, control_);
    for (const ConstraintId id : all_constraints(formula_)) {
      if (propagator_.is_enabled(id)) engine->require(id);
    }
    engine_ = std::move(engine);
  }
  std::vector<Literal> assumed = pushed_;
  assumed.insert(assumed.end(), wanted.begin(), wanted.end());
  if (most_conflicts_ != unlimited) engine_->limit_conflicts(most_conflicts_);
  auto found = engine_->solve(trial, assumed);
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
