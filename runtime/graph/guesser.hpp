#pragma once

#include <span>

#include "runtime/assignment.hpp"
#include "runtime/graph/implication_graph.hpp"

namespace tsat::runtime {

/// Even, Itai and Shamir: among binary clauses, a guess whose consequences do not clash can be kept
/// for good. Breadth-first order lets us prefetch, so this usually beats a depth-first search
/// several times over. Failed guesses can make it quadratic, so its callers watch the waste.
class Guesser {
 public:
  explicit Guesser(const ImplicationGraph& graph)
      : graph_(graph), true_(graph.rows()), queue_(graph.rows() / 2) {}

  bool is_true(Literal literal) const { return true_.contains(id(literal)); }
  bool is_open(Literal literal) const { return !is_true(literal) && !is_true(~literal); }
  /// The edges that guesses have followed to a clash.
  std::size_t wasted() const { return wasted_; }
  bool has_wasted_a_pass() const { return wasted_ > graph_.items(); }

  /// Makes the literals true, and all that they imply. It changes nothing and fails on a clash, or
  /// rather than follow more than `most` edges.
  bool guess(std::span<const Literal> literals, std::size_t most = SIZE_MAX);
  bool guess(Literal literal, std::size_t most = SIZE_MAX) { return guess({&literal, 1}, most); }
  /// Guesses a literal, or else its negation. If both fail, there is no solution.
  bool decide(Literal literal) { return guess(literal) || guess(~literal); }
  /// Starts the first trips to memory of some guesses that are to come.
  void prefetch(std::span<const Literal> guesses) const;
  void forget_all() { true_ = IdSet<Code>(graph_.rows()); }

  /// `values`, but for the variables that it has decided.
  Assignment laid_over(Assignment values) const;

 private:
  enum class Code : std::uint32_t {};
  static Code id(Literal literal) { return Code{literal.code()}; }

  const ImplicationGraph& graph_;
  IdSet<Code> true_;
  Buffer<Literal> queue_;
  std::size_t wasted_ = 0;
};

}  // namespace tsat::runtime
