#pragma once

#include <span>

#include "runtime/adjacency.hpp"
#include "runtime/control.hpp"
#include "runtime/graph/kernel.hpp"

namespace tsat::runtime {

enum class ContradictionId : std::uint32_t {};

/// The contradictory strongly connected components of a formula's implication graph: those that
/// hold a literal and its negation. Such a component holds both literals of each of its variables.
class Contradictions {
 public:
  Contradictions(const Formula& formula, const Kernel& kernel, const Control& control);
  Contradictions(const Formula& formula, const Control& control)
      : Contradictions(formula, Kernel(formula, control), control) {}

  std::size_t size() const { return count_; }
  bool empty() const { return size() == 0; }
  /// The component of a variable, or `none`.
  ContradictionId of(Variable variable) const {
    if (!inside_.contains(variable)) return none<ContradictionId>;
    return count_ == 1 ? ContradictionId{0} : of_variable_[index(variable)];
  }
  /// The user's variables in a component, in order.
  std::span<const Variable> members(ContradictionId id) const { return members_[index(id)]; }
  /// Whether the clause's edges lie inside a component. No other binary clause is ever to blame.
  bool covers(Pair pair) const {
    const Variable a = pair.first.variable();
    const Variable b = pair.second.variable();
    // Both are looked up, since a branch on the first would be hard to predict.
    const bool are_inside =
        static_cast<int>(inside_.contains(a)) + static_cast<int>(inside_.contains(b)) == 2;
    return are_inside && of(a) == of(b);
  }
  /// The constraints with a clause that is covered.
  Constraints suspects(const Formula& formula) const;

 private:
  void add(Variable variable, ContradictionId id);

  std::size_t count_ = 0;
  IdSet<Variable> inside_;  // mostly all that a look-up needs, and small enough for the cache
  Buffer<ContradictionId> of_variable_;  // for those inside, if there are several components
  Adjacency<Variable> members_;
};

}  // namespace tsat::runtime
