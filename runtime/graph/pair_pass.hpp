#pragma once

#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// Calls `visit(pair)` for each pair. `address(literal)` is what the visit will look up in a table
/// of `table_bytes`, which is fetched ahead if it is too large for the nearer caches.
template <typename Address, typename Visit>
void pass_over(std::span<const Pair> pairs, std::size_t table_bytes, Address address, Visit visit) {
  constexpr std::size_t lead = 24;
  constexpr std::size_t most_that_stays_near = std::size_t{1} << 20U;
  std::size_t i = 0;
  for (; table_bytes > most_that_stays_near && i + lead < pairs.size(); ++i) {
    prefetch(address(pairs[i + lead].first));
    prefetch(address(pairs[i + lead].second));
    visit(pairs[i]);
  }
  for (; i < pairs.size(); ++i) visit(pairs[i]);
}

}  // namespace tsat::runtime
