#include "cli/destination.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <tsat/tsat.hpp>

namespace tsat::cli {

Destination::Destination(const std::optional<std::string>& path) : descriptor_(STDOUT_FILENO) {
  if (!path || *path == "-" || *path == "/dev/stdout") return;
  name_ = *path;
  struct stat old{};
  if (stat(path->c_str(), &old) == 0 &&
      !S_ISREG(old.st_mode)) {  // a device or a pipe cannot be replaced
    descriptor_ = open(path->c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
  } else {
    open_draft(*path);
  }
}

void Destination::open_draft(const std::string& path) {
  std::error_code unresolved;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(path, unresolved);  // so that a link stays a link
  target_ = unresolved ? path : resolved.string();

  const mode_t mask = umask(0);
  umask(mask);
  struct stat old{};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (exists && access(target_.c_str(), W_OK) != 0) fail();

  std::string draft = std::filesystem::path(target_).replace_filename(".tsat-XXXXXX").string();
  descriptor_ = mkstemp(draft.data());
  if (descriptor_ < 0) fail();
  draft_.emplace(std::move(draft));
  fchmod(descriptor_, exists ? old.st_mode & 0777U : 0666U & ~mask);
}

Destination::~Destination() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
  if (draft_) unlink(draft_->path().c_str());
}

bool Destination::is_terminal() const { return isatty(descriptor_) != 0; }

void Destination::write(std::string_view text) {
  while (!text.empty()) {
    const auto written = ::write(descriptor_, text.data(), text.size());
    if (written < 0 && errno == EPIPE) throw ReaderLeft();
    if (written < 0) fail();
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Destination::commit() {
  if (!draft_) return;
  if (close(std::exchange(descriptor_, -1)) != 0 ||
      rename(draft_->path().c_str(), target_.c_str()) != 0)
    fail();
  draft_.reset();
}

void Destination::fail() const {
  throw Error(name_, "cannot write it: " + std::generic_category().message(errno));
}

}  // namespace tsat::cli
