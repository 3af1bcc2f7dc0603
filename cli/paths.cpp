#include "cli/paths.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>

namespace tsat::cli {
namespace {

namespace fs = std::filesystem;

/// A file, or a name in a folder for one that is still to be made.
struct Identity {
  explicit Identity(const struct stat& status)
      : device(status.st_dev), inode(status.st_ino), is_stored(S_ISREG(status.st_mode)) {}
  bool operator==(const Identity&) const = default;

  dev_t device;
  ino_t inode;
  bool is_stored;  // unlike a pipe or a terminal, it has contents to lose
  std::string new_name;
};

std::optional<Identity> identity_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? std::optional(Identity(status)) : std::nullopt;
}

std::optional<Identity> identity_of(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(Identity(status)) : std::nullopt;
}

std::optional<Identity> folder_of(const fs::path& path) {
  return identity_of(path.parent_path() / ".");
}

std::optional<Identity> output_identity(const std::string& path) {
  if (auto existing = identity_of(path)) return existing;
  const fs::path target = link_target(path);
  auto future = folder_of(target);
  if (future) {
    future->is_stored = true;
    future->new_name = target.filename();
  }
  return future;
}

// The links in /dev/fd lead to open files, whatever has become of the names that they hold.
std::optional<int> descriptor_named(const fs::path& path) {
  const std::string name = path.filename();
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size()) return std::nullopt;
  const auto folder = folder_of(path);
  return folder && folder == identity_of("/dev/fd") ? std::optional(number) : std::nullopt;
}

}  // namespace

void hold_closed_streams() {
  // `open` takes the lowest free number. Each of these is open for the wrong direction.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY);
  }
}

std::optional<int> descriptor_behind(const std::string& path) {
  if (path == "-") return STDOUT_FILENO;
  if (const auto named = descriptor_named(link_target(path))) return named;
  const auto identity = identity_of(path);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (identity && identity == identity_of(stream)) return stream;
  }
  return std::nullopt;
}

bool are_standard_streams_one() { return identity_of(STDOUT_FILENO) == identity_of(STDERR_FILENO); }

fs::path link_target(fs::path path) {
  constexpr int most_links = 40;  // as in Linux, which reports the loop when the path is used
  for (int links = 0; links < most_links && !descriptor_named(path); ++links) {
    std::error_code is_no_link;
    const fs::path next = fs::read_symlink(path, is_no_link);
    if (is_no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

void check_outputs(const Options& options, const std::vector<std::string>& inputs) {
  std::vector<std::optional<Identity>> taken;
  taken.reserve(inputs.size() + 2);
  for (const std::string& path : inputs)
    taken.push_back(path == "-" ? identity_of(STDIN_FILENO) : identity_of(path));
  for (const auto& path : {options.output, options.proof}) {
    if (!path || *path == "-") continue;
    const auto identity = output_identity(*path);
    if (identity && identity->is_stored && std::ranges::count(taken, identity) > 0) {
      throw Error(*path, "writing there would overwrite another file of this run",
                  "choose another name");
    }
    // Both outputs can go down one descriptor, one after the other.
    if (!descriptor_behind(*path)) taken.push_back(identity);
  }
}

void check_paths(const Options& options) {
  for (const std::string& path : options.files) {
    if (path.ends_with(".csv") && options.input.kind == InputKind::automatic)
      throw Error(path, "CSV is data, not a model", fmt::format("give it with `--data {}`", path));
    if (path.ends_with(".json") && options.input.kind == InputKind::automatic)
      throw Error(path, "JSON is data, not a model",
                  fmt::format("if its keys are parameters, give it with `--data {0}`; if they are "
                              "variables, fix them with `--given {0}`",
                              path));
  }
  std::vector<std::string> inputs = options.files;
  for (const DataFile& data : options.data_files) inputs.push_back(data.path);
  inputs.insert(inputs.end(), options.given.begin(), options.given.end());
  if (options.solution) inputs.push_back(*options.solution);
  if (options.near) inputs.push_back(*options.near);
  if (std::ranges::count(inputs, "-") > 1)
    throw Error("tsat", "standard input can be read only once");
  if (options.output || options.proof) check_outputs(options, inputs);
}

}  // namespace tsat::cli
