#pragma once

#include <array>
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
      Filler filler{cursors[part].data() + 1, items_.data()};
      list(part, [&filler](std::size_t row, const Item& item) { filler.add(row, item); });
      filler.flush();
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
  /// Placing an item takes two trips to memory. For a batch of items, they run side by side.
  struct Filler {
    void add(std::size_t row, const Item& item) {
      prefetch(next + row);
      batch[count] = {static_cast<std::uint32_t>(row), item};
      if (++count == batch.size()) flush();
    }
    void flush() {
      for (const auto& [row, item] : std::span(batch).first(std::exchange(count, 0))) {
        Item* const place = items + next[row]++;
        prefetch(place);  // stores miss the cache one by one
        *place = item;
      }
    }

    std::uint32_t* next;
    Item* items;
    std::array<std::pair<std::uint32_t, Item>, 64> batch{};
    std::size_t count = 0;
  };

  Buffer<std::uint32_t> starts_;
  Buffer<Item> items_;
};

}  // namespace tsat::runtime
