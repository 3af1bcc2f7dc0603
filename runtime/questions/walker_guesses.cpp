// How the walker completes a move: by propagation, and on wide clauses by guesses that it can take
// back.

#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

// Extends the trail until, laid over the solution, it breaks no clause that held or is wanted.
Walker::Outcome Walker::complete(TrailIndex start, std::size_t limit, Demands demands,
                                 Guessing guessing) {
  std::size_t flips = 0;
  // What a literal of the solution implies is in the solution too, so only flips are followed.
  // That is not so for the pairs that are probed.
  const auto follow = [&](Literal literal) {
    return !probed_pairs_.empty() || (!solution_.holds(literal) && ++flips <= limit);
  };
  if (!propagator_.propagate(follow)) {
    culprit_ = propagator_.culprit(start);
    return Outcome::impossible;
  }

  constexpr std::size_t most_second_thoughts = 32;
  std::size_t second_thoughts = 0;
  guesses_.clear();
  for (Cursor cursor{start}; flips <= limit;) {
    const std::optional<Literal> guess = next_guess(cursor, demands, guessing);
    if (!guess) return Outcome::moved;
    if (propagator_.is_open(*guess)) {
      guesses_.push_back({propagator_.now(), cursor});
      propagator_.deduce({*guess});
    } else if (!retract_guess(true, cursor)) {
      return Outcome::impossible;
    } else if (++second_thoughts > most_second_thoughts) {
      return Outcome::unknown;
    }
    for (bool is_fresh = propagator_.is_true(*guess); !propagator_.propagate(follow);
         is_fresh = false) {
      cite_clash();
      if (!retract_guess(is_fresh, cursor)) return Outcome::impossible;
      if (!is_fresh && ++second_thoughts > most_second_thoughts) return Outcome::unknown;
    }
  }
  return Outcome::too_far;
}

// After a clash, goes back to the latest guess that may be to blame, and takes its opposite. An
// opposite may rest on any guess before it. False if no guess is to blame.
bool Walker::retract_guess(bool is_latest_to_blame, Cursor& cursor) {
  if (!is_latest_to_blame && !guesses_.empty()) {
    const auto culprit = propagator_.latest_assumption(guesses_.front().position);
    while (!guesses_.empty() && (!culprit || guesses_.back().position > *culprit))
      guesses_.pop_back();
  }
  if (guesses_.empty()) return false;
  const Literal wrong = propagator_.at(guesses_.back().position).literal;
  propagator_.backtrack(guesses_.back().position);
  cursor = guesses_.back().cursor;
  guesses_.pop_back();
  propagator_.deduce({~wrong});
  return true;
}

void Walker::cite_clash() {
  if (core_ == nullptr) return;
  propagator_.trace_clash([&](const Deduction& deduction) {
    if (deduction.by != none<ConstraintId> && deduction.by != background)
      core_->push_back(deduction.by);
  });
}

// A literal of some clause that is broken. It is open, unless that is a demand with none left.
std::optional<Literal> Walker::next_guess(Cursor& cursor, Demands demands, Guessing guessing) {
  for (; cursor.probed < probed_pairs_.size(); ++cursor.probed) {
    const Pair pair = probed_pairs_[cursor.probed];
    if (!would_hold(pair.first) && !would_hold(pair.second)) return pair.first;
  }
  for (; cursor.probed < probed_pairs_.size() + probed_wide_.size(); ++cursor.probed) {
    if (const auto guess =
            guess_to_satisfy(probed_wide_[cursor.probed - probed_pairs_.size()], guessing))
      return guess;
  }
  for (; !formula_.is_binary() && cursor.flip < propagator_.now();
       cursor.flip = id_at<TrailIndex>(index(cursor.flip) + 1)) {
    if (const auto guess = guess_after(propagator_.at(cursor.flip).literal, guessing)) return guess;
  }
  for (const std::vector<Literal>& clause : demands) {
    if (std::ranges::any_of(clause, [&](Literal literal) { return would_hold(literal); })) continue;
    const auto open =
        std::ranges::find_if(clause, [&](Literal literal) { return propagator_.is_open(literal); });
    return open == clause.end() ? clause.front() : *open;
  }
  return std::nullopt;
}

std::optional<Literal> Walker::guess_after(Literal flipped, Guessing guessing) {
  if (solution_.holds(flipped)) return std::nullopt;
  for (const WideId id : propagator_.clauses().shortened_by(flipped)) {
    if (!propagator_.is_enabled(formula_.owner(id))) continue;
    if (const auto guess = guess_to_satisfy(id, guessing)) return guess;
  }
  return std::nullopt;
}

std::optional<Literal> Walker::guess_to_satisfy(WideId id, Guessing guessing) {
  const auto clause = formula_.clause(id);
  // Going on from the last literal that held keeps a walk along a long clause linear.
  std::uint32_t& witness = witnesses_[index(id)];
  for (std::size_t tried = 0; tried < clause.size(); ++tried) {
    if (would_hold(clause[witness])) return std::nullopt;
    witness = witness + 1 == clause.size() ? 0 : witness + 1;
  }
  // Propagation has found no clash, so there is one.
  const auto is_open = [&](Literal literal) { return propagator_.is_open(literal); };
  return guessing == Guessing::first_literal
             ? *std::ranges::find_if(clause, is_open)
             : *std::find_if(clause.rbegin(), clause.rend(), is_open);
}

}  // namespace tsat::runtime
