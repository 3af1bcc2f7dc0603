#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "runtime/buffer.hpp"

namespace tsat::runtime {

/// Rows of items, packed into one array.
template <typename Item>
class Adjacency {
 public:
  Adjacency() = default;

  /// `list(add)` must call `add(row, item)` for every item. It runs twice: to count, then to fill.
  template <typename List>
  Adjacency(std::size_t rows, List list) : starts_(rows + 2, 0) {
    std::uint32_t* const counts = starts_.data() + 2;
    list([counts](std::size_t row, const Item& /*item*/) { ++counts[row]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    // Filling moves each row's cursor to its end, which is where the next row starts.
    std::uint32_t* const cursors = starts_.data() + 1;
    list([cursors, items = items_.data()](std::size_t row, const Item& item) {
      Item* const place = items + cursors[row]++;
      __builtin_prefetch(place, 1);  // stores miss the cache one by one, prefetches side by side
      *place = item;
    });
    starts_.pop_back();
  }

  std::size_t rows() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  std::size_t items() const { return items_.size(); }
  std::span<const Item> operator[](std::size_t row) const {
    return {items_.data() + starts_[row], items_.data() + starts_[row + 1]};
  }

  /// Reading a row takes two trips to memory. These start the first and the second.
  void prefetch_bounds(std::size_t row) const { __builtin_prefetch(starts_.data() + row); }
  void prefetch_items(std::size_t row) const { __builtin_prefetch(items_.data() + starts_[row]); }

 private:
  Buffer<std::uint32_t> starts_;
  Buffer<Item> items_;
};

}  // namespace tsat::runtime
