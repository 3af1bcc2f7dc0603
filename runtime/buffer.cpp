#include "runtime/buffer.hpp"

#include <sys/mman.h>

namespace tsat::runtime {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

// AddressSanitizer sees overruns only in memory that came from `new`.
bool is_mapped([[maybe_unused]] std::size_t bytes) {
#ifdef TSAT_SANITIZED
  return false;
#else
  return bytes >= huge_page / 2;
#endif
}

// Linux aligns a mapping to huge pages when its size is a multiple of one.
std::size_t whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

}  // namespace

void* allocate_bulk(std::size_t bytes) {
  if (!is_mapped(bytes)) return ::operator new(bytes);
  void* memory =
      mmap(nullptr, whole_pages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, whole_pages(bytes), MADV_HUGEPAGE);
#endif
  return memory;
}

void release_bulk(void* memory, std::size_t bytes) noexcept {
  if (is_mapped(bytes)) {
    munmap(memory, whole_pages(bytes));
  } else {
    ::operator delete(memory);
  }
}

}  // namespace tsat::runtime
