#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>
#include <string>

#include "tests/support/cnf.hpp"

namespace tsat::test {

/// Gives the same numbers on every platform, which the standard distributions do not.
class Random {
 public:
  explicit Random(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool chance(int percent) { return between(1, 100) <= percent; }
  int literal(int variables) {
    const int variable = between(1, variables);
    return chance(50) ? variable : -variable;
  }
  template <typename Items>
  auto pick(const Items& items) {
    return *(std::begin(items) + between(0, static_cast<int>(std::size(items)) - 1));
  }
  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[engine_() % i]);
  }

  Cnf cnf(int variables, int clauses, int shortest, int longest) {
    Cnf result{variables, std::vector<Clause>(static_cast<std::size_t>(clauses))};
    for (Clause& clause : result.clauses) {
      for (int length = chance(4) ? shortest : between(std::min(2, longest), longest); length > 0;
           --length)
        clause.push_back(literal(variables));
    }
    return result;
  }

 private:
  std::mt19937_64 engine_;
};

/// How many seeds a property test tries. TSAT_TEST_SCALE multiplies them, for a long run.
inline int seeds(int usual) {
  const char* const scale = std::getenv("TSAT_TEST_SCALE");  // NOLINT(concurrency-mt-unsafe)
#ifdef TSAT_SANITIZED
  usual = usual / 10 + 1;
#endif
  return scale == nullptr ? usual : usual * std::stoi(scale);
}

}  // namespace tsat::test
