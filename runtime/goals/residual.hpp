#pragma once

#include "runtime/engine/cadical.hpp"
#include "runtime/goals/strategy.hpp"

namespace tsat::runtime {

/// CaDiCaL on what is left of a formula once some variables are fixed, with room for more clauses.
class Residual {
 public:
  using Outcome = Cadical::Outcome;
  enum class Restarts : std::uint8_t { usual, rare };

  Residual(const Formula& formula, const PartialAssignment& fixed, Restarts restarts,
           Effort& effort);

  /// Takes in the clauses that `write` gives to a `ClauseWriter`. They may have helpers of their
  /// own, but no variable that is fixed.
  template <typename Write>
  void add(Effort& effort, Write write) {
    SizeBudget budget(effort.control());
    ClauseWriter writer(added_, budget);
    write(writer);
    load_last_constraint(effort);
  }
  void add_fact(Literal literal) { solver_.add_clause(std::array{local(literal)}); }
  std::size_t added_literals() const { return added_.literals(); }

  /// Looks for a solution in which all of `avoided` are false.
  Outcome solve(std::span<const Literal> avoided, Effort& effort,
                std::size_t most_conflicts = Cadical::unlimited);
  Assignment solution();
  /// After `unsatisfiable`: whether this was one of the avoided literals to blame.
  bool blames(Literal avoided) { return solver_.blames(~local(avoided)); }

 private:
  Literal local(Literal literal);
  void load(std::vector<Literal>& clause);
  void load_last_constraint(Effort& effort);

  PartialAssignment fixed_;
  std::size_t variables_;  // of the formula
  Formula added_;          // never sealed
  Cadical solver_;
  Buffer<Variable> locals_;  // by the formula's variables, and then by the added helpers
  std::size_t count_ = 0;    // of the solver's variables
};

}  // namespace tsat::runtime
