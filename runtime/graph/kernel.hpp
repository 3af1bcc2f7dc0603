#pragma once

#include <optional>
#include <span>

#include "runtime/assignment.hpp"
#include "runtime/formula.hpp"
#include "runtime/graph/census.hpp"
#include "runtime/graph/chains.hpp"

namespace tsat::runtime {

/// What is left of binary clauses once passes that stream have removed all that they can. Walking
/// a graph waits on memory at every step, so it pays to make the graph small first.
///
/// The kernel is satisfiable if and only if the clauses are, and it keeps their cycles. It does not
/// keep their set of solutions.
class Kernel {
 public:
  /// Of the binary clauses of `formula`, which must outlive it.
  Kernel(const Formula& formula, const Control& control);
  Kernel(Kernel&&) = default;
  Kernel& operator=(Kernel&&) = default;

  /// Whether the passes happened to show that there is no solution.
  bool is_refuted() const { return is_refuted_; }
  std::span<const Pair> pairs() const { return pairs_; }
  std::size_t variables() const { return renumbered_ ? originals_.size() : variables_; }
  Variable original(Variable variable) const {
    return renumbered_ ? originals_[index(variable)] : variable;
  }
  const std::optional<Chains>& chains() const { return chains_; }

  /// Turns a solution of the kernel into one of all the clauses.
  Assignment extend(const Assignment& solution) const;

 private:
  void drop_pure_clauses(const Census& census, const Control& control);
  bool drop_swept_clauses(const Control& control);
  void renumber(const Census& census);
  std::span<Pair> writable_pairs();

  std::size_t variables_;
  Buffer<Pair> storage_;  // what `pairs_` views, unless they are the formula's own
  std::span<const Pair> pairs_;
  Assignment settled_;  // the values that dropping clauses has chosen
  std::optional<Chains> chains_;
  bool is_refuted_ = false;
  bool renumbered_ = false;
  Buffer<Variable> originals_;
};

}  // namespace tsat::runtime
