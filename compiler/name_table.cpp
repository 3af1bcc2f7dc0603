#include "compiler/name_table.hpp"

namespace tsat::compiler {

void NameTable::place(Slot slot) {
  std::size_t free = slot.hash;
  while (slot_at(free).id != none<NameId>) ++free;
  slots_[free & (slots_.size() - 1)] = slot;
}

void NameTable::prefetch(std::span<const std::uint32_t> hashes) const {
  for (const std::uint32_t hash : hashes) runtime::prefetch(&slot_at(hash));
  for (const std::uint32_t hash : hashes) {
    std::size_t place = hash;
    while (slot_at(place).id != none<NameId> && slot_at(place).hash != hash) ++place;
    if (slot_at(place).id == none<NameId>) continue;
    constexpr std::size_t usual_length = 16;
    runtime::prefetch(bytes_of(slot_at(place).id));
    runtime::prefetch(bytes_of(slot_at(place).id) + sizeof(Entry) + usual_length - 1);
  }
}

NameId NameTable::add(Key key, Symbol symbol, Offset declared_at) {
  if (++size_ > slots_.size() / 2) {
    for (const Slot slot :
         std::exchange(slots_, Buffer<Slot>(2 * slots_.size(), {0, none<NameId>}))) {
      if (slot.id != none<NameId>) place(slot);
    }
  }
  const auto id = id_at<NameId>(pool_.size());
  // Room that is never touched costs nothing, while each move copies all.
  if (pool_.capacity() - pool_.size() < words_for(key.text.size())) pool_.reserve(8 * pool_.size());
  pool_.resize(pool_.size() + words_for(key.text.size()));
  const Entry entry{symbol, declared_at, static_cast<std::uint32_t>(key.text.size())};
  auto* const bytes =
      static_cast<char*>(std::memcpy(pool_.data() + index(id), &entry, sizeof entry));
  key.text.copy(bytes + sizeof entry, key.text.size());
  place({key.hash, id});
  return id;
}

}  // namespace tsat::compiler
