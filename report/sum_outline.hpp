#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

/// What one rule brings to a sum.
struct SumLine {
  enum class Side : std::uint8_t { needed, possible, ruled_out, tied };

  Side side;
  std::size_t amount;
  std::string who;
  std::string place;
  std::string shares;  ///< "5 × 4"
};

std::string_view name_of(SumLine::Side side);

/// The arithmetic of a sum by rule, in the order of the sides, for the terminal and the page alike.
std::vector<SumLine> outline_sum(const Explanation& explanation, bool full);
/// What is short and by how much, and what would help.
std::string sum_advice(const Explanation& explanation);

}  // namespace tsat::report
