#pragma once

#include <optional>
#include <vector>

#include "runtime/goals/strategy.hpp"

namespace tsat::runtime {

/// The least total of whole columns times their costs, with each row's total within its bounds.
struct IntegerProgram {
  std::vector<double> upper, costs;  ///< by column, each of which starts at 0
  std::vector<int> priorities;       ///< a quick look branches on the lowest first
  std::vector<double> row_lower, row_upper;
  std::vector<int> starts{0};  ///< of each row in the next two
  std::vector<int> columns;
  std::vector<double> elements;
};

/// What floating point proposes.
struct Proposal {
  std::optional<std::vector<double>> point;  ///< the best that was found
  /// No point is below it. It is infinite if there is none up to the cutoff.
  std::optional<double> bound;
};

/// Where the simplex method stood with one program, so that it can go on from there.
struct Basis {
  std::vector<unsigned char> status{};
  bool is_optimal = false;
};

/// Looks for points that cost at most `cutoff`. The costs are whole. With a basis to keep, it is
/// out for a proof, and adds cuts.
Proposal branch_and_cut(const IntegerProgram& program, double cutoff, Basis* basis, Effort& effort);

}  // namespace tsat::runtime
