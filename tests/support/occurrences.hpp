// What the checks on clauses share.
#pragma once

#include <algorithm>

#include "tests/support/cnf.hpp"

namespace tsat::test {

using Graph = std::vector<std::vector<std::size_t>>;

inline std::size_t node(int literal) {
  return 2 * static_cast<std::size_t>(std::abs(literal)) + (literal < 0 ? 1 : 0);
}

inline Clause normal(Clause clause) {
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  return clause;
}

}  // namespace tsat::test
