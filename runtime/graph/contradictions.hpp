#pragma once

#include <span>

#include "runtime/adjacency.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

enum class ContradictionId : std::uint32_t {};

/// The contradictory strongly connected components of a formula's implication graph: those that
/// hold a literal and its negation. Such a component holds both literals of each of its variables.
class Contradictions {
 public:
  Contradictions(const Formula& formula, const Control& control);

  std::size_t size() const { return members_.rows(); }
  bool empty() const { return size() == 0; }
  /// The component of a variable, or `none`.
  ContradictionId of(Variable variable) const { return of_variable_[index(variable)]; }
  /// The user's variables in a component, in order.
  std::span<const Variable> members(ContradictionId id) const { return members_[index(id)]; }
  /// Whether the clause's edges lie inside a component. No other binary clause is ever to blame.
  bool covers(Pair pair) const {
    const ContradictionId id = of(pair.first.variable());
    return id != none<ContradictionId> && id == of(pair.second.variable());
  }
  /// The constraints with a clause that is covered.
  Constraints suspects(const Formula& formula) const;

 private:
  Buffer<ContradictionId> of_variable_;
  Adjacency<Variable> members_;
};

}  // namespace tsat::runtime
