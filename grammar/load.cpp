#include "grammar/load.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "grammar/diagnostic.hpp"
#include "grammar/unicode.hpp"
#include "grammar/unpack.hpp"

namespace tsat::grammar {
namespace {

class OpenFile {
 public:
  OpenFile(const std::string& path, std::string name)
      : name_(std::move(name)),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail();
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { close(descriptor_); }

  // The size of a regular file that is still to be read whole, or else 0.
  std::size_t mappable_size() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0) fail();
    return S_ISREG(status.st_mode) && lseek(descriptor_, 0, SEEK_CUR) == 0
               ? static_cast<std::size_t>(status.st_size)
               : 0;
  }

  std::shared_ptr<void> map(std::size_t size) const {
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (start == MAP_FAILED) fail();
    return {start, [size](void* mapped) { munmap(mapped, size); }};
  }

  std::string read_all(const Pulse& pulse) const {
    std::string bytes;
    std::array<char, 1U << 16U> piece;  // filled by `read`
    for (;;) {
      pulse();
      pollfd input{descriptor_, POLLIN, 0};
      constexpr int patience_in_milliseconds = 50;
      const int ready = poll(&input, 1, patience_in_milliseconds);
      if (ready == 0 || (ready < 0 && errno == EINTR)) continue;
      const auto count = read(descriptor_, piece.data(), piece.size());
      if (count < 0) fail();
      if (count == 0) return bytes;
      bytes.append(piece.data(), static_cast<std::size_t>(count));
      if (bytes.size() > Source::most_bytes) throw InputError(too_much_text(name_));
    }
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(
        file_error(name_, "cannot read it: " + std::generic_category().message(errno)));
  }

  std::string name_;
  int descriptor_;
};

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

// The extension counts too, so that a packed file that was cut before its signature is an error.
SourcePtr unpacked(const std::string& name, std::string_view bytes, const Pulse& pulse) {
  const std::string extension = extension_of(name);
  if (bytes.starts_with("\x1F\x8B") || extension == ".gz")
    return std::make_shared<Source>(name, unpack_gzip(name, bytes, pulse));
  if (bytes.starts_with("\3757zXZ") || extension == ".xz")
    return std::make_shared<Source>(name, unpack_xz(name, bytes, pulse));
  return nullptr;
}

}  // namespace

SourcePtr load_bytes(std::string name, std::string bytes, const Pulse& pulse) {
  if (auto source = unpacked(name, bytes, pulse)) return source;
  return std::make_shared<Source>(std::move(name), std::move(bytes));
}

SourcePtr load_file(const std::string& path, const Pulse& pulse) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const OpenFile file(path, name);
  // Files that people edit are copied, so that a later save cannot change them under us.
  constexpr std::size_t least_to_map = std::size_t{4} << 20U;
  const std::size_t size = file.mappable_size();
  if (size < least_to_map) return load_bytes(name, file.read_all(pulse), pulse);

  auto mapping = file.map(size);
  const std::string_view bytes(static_cast<const char*>(mapping.get()), size);
  if (auto source = unpacked(name, bytes, pulse)) return source;
  return std::make_shared<Source>(name, bytes, std::move(mapping));
}

std::string content_extension(const std::string& name) {
  const std::filesystem::path path(name);
  const std::string extension = extension_of(path);
  return extension == ".gz" || extension == ".xz" ? extension_of(path.stem()) : extension;
}

}  // namespace tsat::grammar
