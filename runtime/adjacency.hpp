#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "runtime/buffer.hpp"
#include "runtime/parallel.hpp"

namespace tsat::runtime {

/// Rows of items, packed into one array.
template <typename Item>
class Adjacency {
 public:
  Adjacency() = default;

  /// `list(add)` must call `add(row, item)` for every item. It runs twice: to count, then to fill.
  template <typename List>
  Adjacency(std::size_t rows, List list)
      : Adjacency(rows, 1, [&](std::size_t /*part*/, auto add) { list(add); }) {}

  /// The same on a thread for each part, by `list(part, add)`. A row keeps the order of the parts.
  template <typename List>
  Adjacency(std::size_t rows, std::size_t parts, List list) {
    std::vector<Buffer<std::uint32_t>> cursors(parts);  // by row, from the second element on
    run_in_parallel(parts, parts, [&](std::size_t part) {
      cursors[part].assign(rows + 1, 0);
      list(part, [counts = cursors[part].data() + 1](std::size_t row, const Item& /*item*/) {
        ++counts[row];
      });
    });
    std::uint32_t total = 0;
    for (std::size_t row = 1; row <= rows; ++row) {
      for (auto& cursor : cursors) total += std::exchange(cursor[row], total);
    }
    items_.resize(total);
    run_in_parallel(parts, parts, [&](std::size_t part) {
      list(part, [next = cursors[part].data() + 1, items = items_.data()](std::size_t row,
                                                                          const Item& item) {
        Item* const place = items + next[row]++;
        prefetch(place);  // stores miss the cache one by one, prefetches side by side
        *place = item;
      });
    });
    // The last part's cursors have reached the rows' ends, which is where the next rows start.
    starts_ = std::move(cursors.back());
  }

  std::size_t rows() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  std::size_t items() const { return items_.size(); }
  std::span<const Item> operator[](std::size_t row) const {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

  /// Reading a row takes two trips to memory. These start the first and the second.
  void prefetch_bounds(std::size_t row) const { prefetch(starts_.data() + row); }
  void prefetch_items(std::size_t row) const { prefetch(items_.data() + starts_[row]); }

 private:
  Buffer<std::uint32_t> starts_;
  Buffer<Item> items_;
};

}  // namespace tsat::runtime
