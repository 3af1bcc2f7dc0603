#pragma once

#include <span>
#include <vector>

#include "runtime/encoding/clause_writer.hpp"

namespace tsat::runtime {

using Literals = std::vector<Literal>;

/// A cardinality network after Abío, Nieuwenhuis, Oliveras and Rodríguez-Carbonell: merge sort that
/// keeps only the first k outputs, in O(n log² k) clauses. Output i stands for "more than i hold".
class SortingNetwork {
 public:
  /// Only one half of each definition is ever needed.
  enum class Half : std::uint8_t { inputs_force_outputs, outputs_need_inputs };

  SortingNetwork(ClauseWriter& writer, Half half) : writer_(writer), half_(half) {}

  Literals sort(std::span<const Literal> inputs, std::size_t kept);
  /// The same for runs that are each sorted already.
  Literals merge_all(std::span<const Literals> runs, std::size_t kept);
  Literals merge(const Literals& a, const Literals& b, std::size_t kept);

 private:
  Literals merge_directly(const Literals& a, const Literals& b, std::size_t kept);
  void relate(const Literals& a, std::size_t i, const Literals& b, std::size_t j,
              const Literals& outputs);

  ClauseWriter& writer_;
  Half half_;
  Literals clause_;
};

/// Up to `most` of the literals at `first`, `first + 2` and so on.
Literals every_other(const Literals& all, std::size_t first, std::size_t most);

}  // namespace tsat::runtime
