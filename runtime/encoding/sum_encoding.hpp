#pragma once

#include <vector>

#include "runtime/encoding/clause_writer.hpp"

namespace tsat::runtime {

/// A summand that is at least `height` once `literal` holds.
struct Stair {
  Int128 height;
  Literal literal;
};

/// A summand that starts at 0. Its stairs rise, and each literal implies the one before.
using Staircase = std::vector<Stair>;

/// A multiple of the integer whose ladder starts at `first`. It takes the least that this can be
/// out of `bound`.
Staircase staircase_of_integer(Int128 coefficient, Variable first, const Numbers& numbers,
                               Int128& bound);

/// Writes clauses which say that the summands add up to at most `bound`, or else one of `unless`
/// holds. For two summands and nothing in `unless` they are binary. For more, it takes the smaller
/// of two encodings, of which one grows with the heights' digits and not with their values.
void encode_sum(ClauseWriter& writer, std::span<const Literal> unless,
                std::vector<Staircase> summands, Int128 bound);

}  // namespace tsat::runtime
