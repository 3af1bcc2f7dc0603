#include "compiler/data/files.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/data/data_file.hpp"

namespace tsat::compiler {

namespace fs = std::filesystem;

std::string Files::identity_of(const std::string& path) const {
  std::error_code unreadable;
  const fs::path real =
      reader ? fs::path() : fs::weakly_canonical(fs::absolute(path, unreadable), unreadable);
  return real.empty() ? fs::path(path).lexically_normal() : real;
}

std::string Files::path_from(const Source& from, const std::string& path) const {
  if (!allows(from)) {
    throw UnplacedError("this text may not open files",
                        "a model needs " + option("InputOptions::may_open_files") + " for that");
  }
  if (path.empty() || path.find('\0') != std::string::npos)
    throw UnplacedError("this is not the name of a file");
  const fs::path joined = fs::path(from.name()).parent_path() / path;
  return joined == "-" ? "./-" : joined;  // and not standard input
}

SourcePtr Files::open(const std::string& path, Control& control) {
  if (is_closed_) throw UnplacedError("files are read only while the model is compiled");
  // Beyond a link, `..` leads elsewhere than it seems to.
  const std::string plain = fs::path(path).lexically_normal();
  const std::string& name =
      opened_.emplace_back(plain != "-" && identity_of(plain) == identity_of(path) ? plain : path);
  try {
    check_data_name(name);
    return sources::load_file(name, reader, [&] { control.check(); });
  } catch (const InputError& error) {
    const Diagnostic& cause = error.diagnostics.front();
    throw UnplacedError(fmt::format("{}: {}", abridged_at_start(name, 200), cause.message),
                        cause.hint);
  }
}

Value Files::read(const Source& from, const std::string& path, const SizeLimit& limit,
                  Control& control) {
  const std::string whole = path_from(from, path);
  if (const auto known = data_.find(whole); known != data_.end()) return known->second;
  return data_.emplace(whole, read_data(open(whole, control), limit, control)).first->second;
}

SourcePtr Files::include(const Source& from, const std::string& path, Control& control) {
  const std::string whole = path_from(from, path);
  return models_.try_emplace(identity_of(whole), true).second ? open(whole, control) : nullptr;
}

bool Files::admit(const std::string& path) {
  return !models_.try_emplace(identity_of(path), false).first->second;
}

}  // namespace tsat::compiler
