#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <span>

#include "runtime/literal.hpp"

namespace tsat::runtime {

/// The SAT solver, in our literals.
class Cadical {
 public:
  enum class Outcome : std::uint8_t { satisfiable, unsatisfiable, unfinished };
  static constexpr std::size_t unlimited = SIZE_MAX;

  /// Follows a search. What it throws passes through `solve`.
  class Observer {
   public:
    virtual ~Observer() = default;
    /// Asked at a steady rate in the solver's own steps.
    virtual bool must_stop() = 0;
    virtual void on_conflict() = 0;
  };

  /// It writes a DRAT proof to `proof` as it goes, which must outlive it.
  explicit Cadical(std::FILE* proof = nullptr);
  ~Cadical();
  /// One of its options, before any clause.
  void set(const char* name, int value);

  void add_clause(std::span<const Literal> literals);
  /// For the next `solve`.
  void assume(Literal literal);
  Outcome solve(Observer& observer, std::size_t most_conflicts = unlimited);
  /// After `satisfiable`.
  bool value(Variable variable);
  /// After `unsatisfiable`, of an assumption.
  bool blames(Literal assumed);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tsat::runtime
