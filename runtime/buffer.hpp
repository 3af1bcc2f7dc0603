#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace tsat::runtime {

void* allocate_bulk(std::size_t bytes);
void release_bulk(void* memory, std::size_t bytes) noexcept;

/// Puts large arrays on huge pages, which spares most page faults and TLB misses, and leaves new
/// elements uninitialised unless a value is given.
template <typename T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <typename Other>
  BulkAllocator(const BulkAllocator<Other>& /*other*/) {}  // containers convert it

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bulk(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { release_bulk(memory, count * sizeof(T)); }
  void construct(T* place) { ::new (place) T; }
  bool operator==(const BulkAllocator&) const = default;
};

/// Starts a trip to memory whose result will be needed soon.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  // GCC would otherwise drop a function that only prefetches, as having no effect.
  asm volatile("");
}

/// A vector for arrays that grow with the input. `resize(n)` does not zero.
template <typename T>
using Buffer = std::vector<T, BulkAllocator<T>>;

}  // namespace tsat::runtime
