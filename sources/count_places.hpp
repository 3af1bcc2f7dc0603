#pragma once

#include <algorithm>
#include <cstdint>

namespace tsat::sources {

/// For how many places of a text, below `end`, `holds(place)` is true. It should not branch.
template <typename Holds>
std::size_t count_places(std::size_t end, Holds holds) {
  // A counter of one byte lets the compiler count a whole vector at a time.
  constexpr std::size_t stretch = 240;
  std::size_t total = 0;
  for (std::size_t first = 0; first < end; first += stretch) {
    std::uint8_t count = 0;
    for (std::size_t place = first, last = std::min(end, first + stretch); place < last; ++place)
      count = static_cast<std::uint8_t>(count + (holds(place) ? 1 : 0));
    total += count;
  }
  return total;
}

}  // namespace tsat::sources
