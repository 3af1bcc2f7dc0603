#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/engine/engine.hpp"
#include "runtime/questions/shortcuts.hpp"

namespace tsat::runtime {

/// Holds one solution and moves it to others nearby. Every question is written on top of this.
///
/// A move flips what it must and leaves the rest, so it costs what it changes. On binary clauses
/// propagation alone decides every move. With wide clauses the walker guesses, and asks the engine
/// only when many guesses go wrong.
class Walker {
 public:
  enum class Outcome : std::uint8_t { moved, impossible, too_far, unknown };
  static constexpr std::size_t unlimited = SIZE_MAX;

  /// `solution` must satisfy every constraint but those in `left_out`.
  Walker(const Formula& formula, Assignment solution, Control& control,
         std::span<const ConstraintId> left_out = {});

  const Assignment& solution() const { return solution_; }
  const Propagator& propagator() const { return propagator_; }
  /// The literals that the last successful `reach` made true.
  std::span<const Literal> moved() const { return moved_; }
  /// Whether the variable is known to have one value in all solutions that keep the pushes.
  bool is_settled(Variable variable) const { return !propagator_.is_open(Literal(variable)); }

  /// Moves to a solution with `literal` and all that is pushed, if there is one.
  bool reach(Literal literal);
  /// Like `reach`, but it never asks the engine, and flips at most `limit` variables.
  Outcome reach_nearby(Literal literal, std::size_t limit);
  /// Moves there if no other user variable has to change. It takes a pass over the formula.
  bool reach_alone(Literal literal);
  /// Moves to a solution that satisfies `extra` too, if there is one. That is over the same user
  /// variables, and its helpers get no values. Nothing may be pushed.
  bool reach_all(const Formula& extra);
  /// `reach`, and on success keeps the literal until the matching `pop`.
  bool push(Literal literal);
  void pop();
  /// Takes in a constraint that was left out, if it can hold with the others. Nothing may be
  /// pushed.
  bool admit(ConstraintId id);
  /// From now on, a move that takes the engine more conflicts throws `GaveUp` and changes nothing.
  void limit_conflicts(std::size_t most) { most_conflicts_ = most; }

  /// Whether a constraint that was left out could hold with the others. It changes nothing, and
  /// never asks the engine. If that is impossible, `core` gains those to blame, some more than
  /// once.
  Outcome probe(ConstraintId id, Constraints* core = nullptr);
  /// For callers who only probe: takes in constraints that the solution satisfies, and later leaves
  /// them out again.
  TrailIndex take_in(std::span<const ConstraintId> ids);
  void leave_out(std::span<const ConstraintId> ids, TrailIndex taken_at);

  /// A cheaper `push` of a literal that holds, for callers who will ask the engine nothing more.
  void settle(Literal literal) { propagator_.assume(literal); }
  /// The same for every user variable that is off.
  void settle_all_off();
  /// Forgets what was settled since `position`, and jumps to another solution.
  void jump(TrailIndex position, Assignment solution) {
    propagator_.backtrack(position);
    solution_ = std::move(solution);
  }

 private:
  /// How far a move has looked for broken clauses.
  struct Cursor {
    TrailIndex flip;
    std::size_t probed = 0;
  };
  struct Guess {
    TrailIndex position;
    Cursor cursor;
  };

  /// Clauses that a move must satisfy, though the propagator does not know them.
  using Demands = std::span<const std::vector<Literal>>;

  /// Which open literal of a broken clause is tried.
  enum class Guessing : std::uint8_t { first_literal, last_literal };

  Outcome attempt(std::span<const Literal> literals, std::size_t limit, Demands demands = {},
                  Guessing guessing = {});
  Outcome attempt_near_first(Literal literal);
  void adopt_trail(TrailIndex start);
  Outcome complete(TrailIndex start, std::size_t limit, Demands demands = {},
                   Guessing guessing = {});
  std::optional<Literal> next_guess(Cursor& cursor, Demands demands, Guessing guessing);
  std::optional<Literal> guess_after(Literal flipped, Guessing guessing);
  std::optional<Literal> guess_to_satisfy(WideId id, Guessing guessing);
  bool would_hold(Literal literal) const {
    return propagator_.is_open(literal) ? solution_.holds(literal) : propagator_.is_true(literal);
  }
  bool retract_guess(bool is_latest_to_blame, Cursor& cursor);
  void cite_clash();
  Outcome satisfy(std::span<const Literal> clause);
  OpenEngine& engine();
  bool ask_engine(std::span<const ConstraintId> trial, std::span<const Literal> wanted);
  bool move_to(std::optional<Assignment> found);

  const Formula& formula_;
  Control& control_;
  Propagator propagator_;  // its trail always agrees with the solution
  Assignment solution_;
  Buffer<std::uint32_t> witnesses_;  // for each wide clause, the place of a literal that last held
  std::vector<Literal> moved_;
  std::vector<Literal> pushed_;
  std::vector<TrailIndex> pushed_at_;
  std::optional<Literal> culprit_;  // if propagation alone refuted the last attempt at one literal
  std::vector<Guess> guesses_;
  // Of the constraint that is being probed:
  std::span<const Pair> probed_pairs_;
  std::vector<WideId> probed_wide_;
  Constraints* core_ = nullptr;

  std::optional<Shortcuts> shortcuts_;  // made anew when failed moves have cost more than that does
  std::size_t wasted_ = 0;              // since then
  std::size_t most_conflicts_ = unlimited;
  std::unique_ptr<OpenEngine> engine_;  // made when first needed
};

}  // namespace tsat::runtime
