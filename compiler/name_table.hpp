#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <string_view>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

/// What a top-level name stands for.
struct Symbol {
  enum class Kind : std::uint8_t { variable, valued, array, constant, function };

  Kind kind;
  /// A boolean `Variable`, the first of a variable with a domain, an `ArrayId`, or a place among
  /// the constants or the functions.
  std::uint32_t number;
};

/// Names that were added later have higher ids.
enum class NameId : std::uint32_t {};

/// A hash table for millions of names. A look-up takes two trips to memory, which would be most of
/// the time of a generated model. No library's table lets a caller start them ahead; this one does.
class NameTable {
 public:
  using Key = grammar::HashedName;
  struct Entry {
    Symbol symbol;
    Offset declared_at;
    std::uint32_t length;
  };

  bool empty() const { return size_ == 0; }
  /// The name must be new.
  NameId add(Key key, Symbol symbol, Offset declared_at);

  NameId find(Key key) const {
    for (std::size_t place = key.hash;; ++place) {
      const Slot slot = slot_at(place);
      if (slot.id == none<NameId> || (slot.hash == key.hash && text(slot.id) == key.text))
        return slot.id;
    }
  }
  /// Starts both trips for some names, which are given by their hashes.
  void prefetch(std::span<const std::uint32_t> hashes) const;

  Entry entry(NameId id) const {
    Entry found{};
    std::memcpy(&found, bytes_of(id), sizeof found);
    return found;
  }
  /// Good until the next `add`.
  std::string_view text(NameId id) const {
    return {bytes_of(id) + sizeof(Entry), entry(id).length};
  }

  /// Visits the names in the order in which they were added.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t word = 0; word < pool_.size();
         word += words_for(entry(id_at<NameId>(word)).length))
      visit(text(id_at<NameId>(word)));
  }

 private:
  struct Slot {
    std::uint32_t hash;
    NameId id;
  };

  static std::size_t words_for(std::size_t length) { return (sizeof(Entry) + length + 7) / 8; }
  const Slot& slot_at(std::size_t place) const { return slots_[place & (slots_.size() - 1)]; }
  const char* bytes_of(NameId id) const {
    return reinterpret_cast<const char*>(pool_.data() + index(id));
  }
  void place(Slot slot);

  // Probed in line, and at most half full.
  Buffer<Slot> slots_ = Buffer<Slot>(4, {0, none<NameId>});
  Buffer<std::uint64_t> pool_;  // each entry, and then its text
  std::size_t size_ = 0;
};

}  // namespace tsat::compiler
