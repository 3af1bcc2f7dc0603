#pragma once

#include <memory>
#include <vector>

#include "runtime/encoding/sum_encoding.hpp"
#include "runtime/partial_assignment.hpp"

namespace tsat::runtime {

/// A weighted sum to make as small as it can be.
///
/// A summand that is no plain variable is read off a gauge: one more user variable, which is at
/// least as large. Gauges come after all other user variables, and only ever add to the sum.
struct Objective {
  struct Term {
    Int128 weight;
    Literal literal;                   ///< counts 0 or 1, and then the weight is positive
    const Numbers* numbers = nullptr;  ///< or is the first bit of this integer

    Quantity quantity() const {
      return {numbers != nullptr ? Quantity::Kind::integer : Quantity::Kind::any, {&literal, 1}};
    }
  };

  Int128 constant = 0;
  std::vector<Term> terms;
  std::size_t first_gauge = 0;
  Formula gauges;  ///< ties each to what it measures
  std::vector<std::shared_ptr<const Numbers>> gauge_ranges;
  Constraints soft;         ///< if it is the weight of broken constraints, that of each term
  bool is_negated = false;  ///< the user's own expression is to be as large as it can be

  /// Those of `soft` that a solution breaks, once a `Meter` has read it.
  Constraints broken_in(const Assignment& solution) const;
  /// The user's own expression, which fits 64 bits.
  std::int64_t value_at(Int128 cost) const {
    return static_cast<std::int64_t>(is_negated ? -cost : cost);
  }
};

/// An objective as the clauses see it.
struct Costs {
  Costs(Int128 constant, std::span<const Objective::Term> terms);
  explicit Costs(const Objective& objective) : Costs(objective.constant, objective.terms) {}
  /// Of the solutions that keep `fixed`, which propagation would not add to.
  Costs(const Costs& whole, const PartialAssignment& fixed);

  Int128 of(const Assignment& values) const;

  Int128 least = 0;
  std::vector<Staircase> summands;  ///< none is empty
};

/// One constraint over the first user variables: that the objective is at most `most`.
Formula cap_on(const Objective& objective, Int128 most, Control& control);

/// A constraint that may be broken at a price.
struct SoftConstraint {
  ConstraintId id;
  std::int64_t weight;
};

/// The total weight of the `soft` constraints that are broken, which are in order, with a term for
/// each. The gauges hold the formula's other constraints too.
Objective weight_broken(Formula formula, std::span<const SoftConstraint> soft);

}  // namespace tsat::runtime
