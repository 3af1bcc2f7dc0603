#pragma once

#include <vector>

#include "compiler/logic/clause_writer.hpp"

namespace tsat::compiler {

/// A summand that is at least `height` once `literal` holds.
struct Stair {
  Int128 height;
  Literal literal;
};

/// A summand that starts at 0. Its stairs rise, and each literal implies the one before.
using Staircase = std::vector<Stair>;

/// Writes clauses which say that the summands add up to at most `bound`, or else one of `unless`
/// holds. For two summands and nothing in `unless` they are binary. For more, it takes the smaller
/// of two encodings, of which one grows with the heights' digits and not with their values.
void encode_sum(ClauseWriter& writer, std::span<const Literal> unless,
                std::vector<Staircase> summands, Int128 bound);

}  // namespace tsat::compiler
