#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/int128.hpp"

namespace tsat::runtime {

/// The rising values of an integer variable, by position.
class Numbers {
 public:
  Numbers(std::int64_t least, std::size_t size) : size_(size), least_(least) {}
  explicit Numbers(std::vector<std::int64_t> list)
      : size_(list.size()), least_(list.empty() ? 0 : list.front()), list_(std::move(list)) {}

  std::size_t size() const { return size_; }
  std::int64_t number(std::size_t position) const {
    return list_.empty() ? least_ + static_cast<std::int64_t>(position) : list_[position];
  }
  std::int64_t least() const { return least_; }
  std::int64_t greatest() const { return number(size_ - 1); }
  /// How many are less than `bound`.
  std::size_t count_below(Int128 bound) const {
    if (list_.empty())
      return static_cast<std::size_t>(std::clamp<Int128>(bound - least_, 0, size_));
    const auto end = std::ranges::partition_point(list_, [&](std::int64_t n) { return n < bound; });
    return static_cast<std::size_t>(end - list_.begin());
  }

 private:
  std::size_t size_;
  std::int64_t least_;
  std::vector<std::int64_t> list_;  // none for a range
};

}  // namespace tsat::runtime
