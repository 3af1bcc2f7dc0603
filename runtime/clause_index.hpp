#pragma once

#include "runtime/adjacency.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// An edge of the implication graph, with the constraint that it comes from.
struct Implication {
  Literal target;
  ConstraintId by;
};

/// Finds the clauses that lose a literal when some literal becomes true.
class ClauseIndex {
 public:
  explicit ClauseIndex(const Formula& formula);

  std::span<const Implication> implied_by(Literal literal) const {
    return implications_[literal.code()];
  }
  std::span<const WideId> shortened_by(Literal literal) const {
    return wide_.rows() == 0 ? std::span<const WideId>() : wide_[literal.code()];
  }
  const Adjacency<Implication>& implications() const { return implications_; }
  /// The clauses of one literal, in order.
  std::span<Implication> facts() { return facts_; }

 private:
  Adjacency<Implication> implications_;
  Adjacency<WideId> wide_;
  Buffer<Implication> facts_;
};

}  // namespace tsat::runtime
