#include "cli/destination.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <tsat/tsat.hpp>
#include <utility>

#include "cli/paths.hpp"

namespace tsat::cli {

Destination::Destination(const std::optional<std::string>& path) : descriptor_(STDOUT_FILENO) {
  if (!path || *path == "-") return;
  name_ = *path;
  if (const auto inherited = descriptor_behind(*path)) {
    descriptor_ = *inherited;
    if (fcntl(descriptor_, F_GETFD) == 0) return;
    errno = EBADF;  // it is closed, or is one of ours: they all have FD_CLOEXEC
    fail();
  }
  struct stat old{};
  const bool exists = stat(path->c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail();
  if (exists && !S_ISREG(old.st_mode)) {  // a device or a pipe cannot be replaced
    descriptor_ = open(path->c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
  } else {
    target_ = link_target(*path);  // so that a link stays a link
    open_draft(exists ? &old : nullptr);
  }
  owns_descriptor_ = true;
}

void Destination::open_draft(const struct stat* old) {
  if (old != nullptr && access(target_.c_str(), W_OK) != 0) fail();
  std::string draft = std::filesystem::path(target_).replace_filename(".tsat-XXXXXX").string();
  descriptor_ = mkostemp(draft.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail();
  draft_.emplace(std::move(draft));

  if (old == nullptr) {
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor_, 0666U & ~mask);
    return;
  }
  // Only root can give a file away, but others may be able to keep its group.
  for (const uid_t owner : {old->st_uid, geteuid()}) {
    if (fchown(descriptor_, owner, old->st_gid) == 0) break;
  }
  fchmod(descriptor_, old->st_mode & 0777U);
}

Destination::~Destination() {
  if (owns_descriptor_) close(descriptor_);
  if (draft_) unlink(draft_->path().c_str());
}

bool Destination::is_terminal() const { return isatty(descriptor_) != 0; }

std::optional<std::size_t> Destination::columns() const {
  winsize size{};
  if (ioctl(descriptor_, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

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
  owns_descriptor_ = false;
  if (close(descriptor_) != 0 || rename(draft_->path().c_str(), target_.c_str()) != 0) fail();
  draft_.reset();
}

void Destination::remove_old_file() {
  if (draft_ && unlink(target_.c_str()) != 0 && errno != ENOENT) fail();
}

void Destination::fail() const {
  throw Error(name_, "cannot write it: " + std::generic_category().message(errno));
}

}  // namespace tsat::cli
