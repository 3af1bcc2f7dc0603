#pragma once

#include <optional>

#include "runtime/graph/contradictions.hpp"
#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// Finds cores, sets of constraints that cannot all hold, by propagation alone. They are short but
/// not always minimal, and list their constraints in the order of the reasoning.
class Refuter {
 public:
  explicit Refuter(const Formula& formula) : propagator_(formula), cited_(formula.constraints()) {}

  Propagator& propagator() { return propagator_; }

  /// A core if the facts lead to a clash.
  std::optional<Constraints> from_facts();
  /// A core if both values of a variable do. That is so for any in a contradictory SCC.
  std::optional<Constraints> through(Literal literal);
  /// A core if a constraint that has just been enabled clashes with what the propagator holds,
  /// which must all follow from facts.
  std::optional<Constraints> against_facts(ConstraintId id);

 private:
  void cite(const Deduction& deduction);
  std::optional<Constraints> finish(bool consistent, TrailIndex start = {});

  Propagator propagator_;
  IdSet<ConstraintId> cited_;
  Constraints core_;
};

enum class Search : std::uint8_t { any, shortest };

/// A core of a formula whose clauses of at most two literals cannot all hold.
Constraints binary_core(const Formula& formula, const Contradictions& contradictions, Search search,
                        Control& control);

}  // namespace tsat::runtime
