#pragma once

#include <span>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"

namespace tsat::runtime {

/// Propagates one guess by passes over the clauses, with no graph. Among dense clauses a guess
/// spreads to nearly everything in a few passes, which cost less than building the graph would.
class Sweep {
 public:
  enum class Outcome : std::uint8_t { spread, clash, too_slow };

  Sweep(std::span<const Pair> pairs, std::size_t variables, Literal guess);

  Outcome run(const Control& control);

  // Once the guess has spread, every clause that it touches holds.
  void add_values_to(Assignment& values) const;
  Buffer<Pair> untouched_pairs() && { return std::move(open_); }

 private:
  /// One bit for "true" and one for "false", so that a clause is judged by or-ing two of them.
  enum State : std::uint8_t { open = 0, is_true = 1, is_false = 2, is_both = 3 };

  static void make_true(State* states, Literal literal) {
    states[literal.code()] = static_cast<State>(states[literal.code()] | is_true);
    states[(~literal).code()] = static_cast<State>(states[(~literal).code()] | is_false);
  }

  template <typename Keep>
  std::size_t pass(Keep keep);
  bool has_clash() const;

  std::span<const Pair> pairs_;
  Buffer<Pair> open_;     // what `pairs_` views, once most clauses hold
  Buffer<State> states_;  // by literal
};

}  // namespace tsat::runtime
