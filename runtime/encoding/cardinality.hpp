#pragma once

#include <span>

#include "runtime/encoding/clause_writer.hpp"

namespace tsat::runtime {

/// Writes clauses which say that at most `bound` of `members` hold, or else one of `unless` does.
/// `bound` is at least 1, and less than the number of members. With a bound of 1 and nothing in
/// `unless`, the clauses are binary.
void encode_at_most(ClauseWriter& writer, std::span<const Literal> unless,
                    std::span<const Literal> members, std::size_t bound);

}  // namespace tsat::runtime
