#pragma once

#include <span>

#include "runtime/graph/census.hpp"

namespace tsat::runtime {

/// Contracts chains of implications.
///
/// A link is a variable that occurs once with each sign. Its clauses `v | a` and `!v | b` give way
/// to `a | b`, which keeps satisfiability and every path between the other literals. Links go in
/// the order of their numbers, so nothing ever waits on memory to learn where a chain leads.
class Chains {
 public:
  Chains(const Census& census, std::size_t variables) : links_(variables), partner_(2 * variables) {
    census.collect(Census::Kind::link, links_);
  }

  /// The clauses that are left once no link occurs.
  Buffer<Pair> contract(std::span<const Pair> pairs);

  /// Calls `visit(v, a, b)` for each link, from the last contracted to the first, so that `a` and
  /// `b` have been visited already if they are links. A chain that closes on itself has `a == !v`.
  template <typename Visit>
  void unwind(Visit visit) const {
    for (std::size_t v = partner_.size() / 2; v-- > 0;) {
      const auto link = id_at<Variable>(v);
      if (links_.contains(link)) visit(link, partner_[2 * v], partner_[2 * v + 1]);
    }
  }

 private:
  IdSet<Variable> links_;
  Buffer<Literal> partner_;  // for each literal of a link, the other literal of its one clause
};

}  // namespace tsat::runtime
