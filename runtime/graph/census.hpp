#pragma once

#include <span>

#include "runtime/control.hpp"
#include "runtime/id_set.hpp"

namespace tsat::runtime {

/// Whether each literal occurs never, once or more often. At four bits a variable it stays in the
/// cache, where passes over the clauses can consult it at streaming speed.
class Census {
 public:
  /// The kinds of variable that a census tells apart.
  enum class Kind : std::uint8_t {
    live,           ///< occurs at all
    pure,           ///< occurs with one sign only
    only_positive,  ///< occurs, and never negated
    link,           ///< occurs exactly once with each sign
  };

  Census(std::span<const Pair> pairs, std::size_t variables, const Control& control);

  std::size_t count(Kind kind) const;
  /// Adds the variables of one kind to `set`.
  void collect(Kind kind, IdSet<Variable>& set) const;

 private:
  static std::uint32_t shift(Literal literal) { return literal.code() % 32 * 2; }

  Buffer<std::uint64_t> words_;  // for each literal a bit for "once", then a bit for "again"
};

}  // namespace tsat::runtime
