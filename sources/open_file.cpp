#include "sources/open_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "sources/diagnostic.hpp"

namespace tsat::sources {
namespace {

Memory owning(void* mapping, std::size_t size) {
  return {{static_cast<char*>(mapping), [size](char* start) { munmap(start, size); }}, size};
}

bool is_same_time(const timespec& a, const timespec& b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

}  // namespace

// Without O_NONBLOCK, opening a FIFO would wait for its writer, deaf to any request to stop.
OpenFile::OpenFile(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) fail();
  fstat(descriptor_, &at_opening_);  // if this fails, the file is read as a stream
}

OpenFile::~OpenFile() { close(descriptor_); }

std::size_t OpenFile::known_size() const {
  return S_ISREG(at_opening_.st_mode) && lseek(descriptor_, 0, SEEK_CUR) == 0
             ? static_cast<std::size_t>(at_opening_.st_size)
             : 0;
}

std::size_t OpenFile::read_some(char* place, std::size_t most, const Pulse& pulse) const {
  for (;;) {
    pulse();
    pollfd input{descriptor_, POLLIN, 0};
    constexpr int patience_in_milliseconds = 50;
    const int ready = poll(&input, 1, patience_in_milliseconds);
    if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
    const auto count = read(descriptor_, place, most);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EAGAIN && errno != EINTR) fail();
  }
}

std::string OpenFile::read_all(const Pulse& pulse) const {
  std::string bytes;
  std::array<char, 1U << 16U> piece;  // filled by `read`
  while (const std::size_t count = read_some(piece.data(), piece.size(), pulse)) {
    bytes.append(piece.data(), count);
    if (bytes.size() > Source::most_bytes) throw InputError(too_much_text(name_));
  }
  check_unchanged();
  return bytes;
}

Memory OpenFile::copy(const Pulse& pulse) const {
  const auto size = static_cast<std::size_t>(at_opening_.st_size);
  if (size > Source::most_bytes) throw InputError(too_much_text(name_));
  void* const start =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  Memory memory = owning(start, size);
#ifdef MADV_HUGEPAGE
  madvise(start, size, MADV_HUGEPAGE);
#endif
  constexpr std::size_t between_pulses = std::size_t{4} << 20U;
  for (std::size_t filled = 0; filled < size;) {
    const std::size_t count =
        read_some(memory.start.get() + filled, std::min(size - filled, between_pulses), pulse);
    if (count == 0) reject_change();
    filled += count;
  }
  check_unchanged();
  return memory;
}

Memory OpenFile::map() const {
  const auto size = static_cast<std::size_t>(at_opening_.st_size);
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (start == MAP_FAILED) fail();
  return owning(start, size);
}

void OpenFile::check_unchanged() const {
  if (!S_ISREG(at_opening_.st_mode)) return;
  struct stat now{};
  if (fstat(descriptor_, &now) != 0) fail();
  // A writer can put the mtime back, but not the ctime. That also moves when another file is
  // renamed over this one, which does no harm.
  const bool was_touched =
      !is_same_time(now.st_ctim, at_opening_.st_ctim) && now.st_nlink == at_opening_.st_nlink;
  if (was_touched || now.st_size != at_opening_.st_size ||
      !is_same_time(now.st_mtim, at_opening_.st_mtim))
    reject_change();
}

void OpenFile::fail() const {
  throw InputError(file_error(name_, "cannot read it: " + std::generic_category().message(errno)));
}

void OpenFile::reject_change() const {
  throw InputError(file_error(name_, "this file changed while in use", "run the command again"));
}

}  // namespace tsat::sources
