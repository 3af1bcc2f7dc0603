#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// A set of the ids below a bound, at one bit each.
template <typename Id>
class IdSet {
 public:
  IdSet() = default;
  explicit IdSet(std::size_t bound) : words_((bound + 63) / 64, 0) {}
  IdSet(std::size_t bound, std::span<const Id> members) : IdSet(bound) {
    for (const Id id : members) insert(id);
  }

  bool contains(Id id) const { return (words_[index(id) / 64] >> (index(id) % 64) & 1U) != 0; }
  void insert(Id id) { words_[index(id) / 64] |= bit(id); }
  void erase(Id id) { words_[index(id) / 64] &= ~bit(id); }
  void set(Id id, bool member) {
    std::uint64_t& word = words_[index(id) / 64];
    word = (word & ~bit(id)) | static_cast<std::uint64_t>(member) << (index(id) % 64);
  }

  /// Visits the members in rising order.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t w = 0; w < words_.size(); ++w) {
      for (std::uint64_t rest = words_[w]; rest != 0; rest &= rest - 1) {
        visit(id_at<Id>(w * 64 + static_cast<std::size_t>(std::countr_zero(rest))));
      }
    }
  }

  std::span<std::uint64_t> words() { return words_; }
  std::span<const std::uint64_t> words() const { return words_; }

 private:
  static std::uint64_t bit(Id id) { return std::uint64_t{1} << (index(id) % 64); }

  Buffer<std::uint64_t> words_;
};

}  // namespace tsat::runtime
