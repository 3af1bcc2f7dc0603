#pragma once

#include <map>
#include <set>

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"
#include "sources/load.hpp"

namespace tsat::compiler {

constexpr std::size_t deepest_include = 64;

/// The files that a model's own text names. Each is read once, so running a statement again to
/// describe it finds what compiling found.
class Files {
 public:
  sources::Reader reader;

  /// Lets a source, which must outlive this, name files.
  void allow(const Source& source) { allowed_.insert(&source); }
  bool allows(const Source& source) const { return allowed_.contains(&source); }
  /// From now on nothing more is opened.
  void close() { is_closed_ = true; }

  // Paths are relative to the source that names them. These throw `UnplacedError` if the file
  // cannot be had, and `InputError` at what is wrong inside it.
  Value read(const Source& from, const std::string& path, const SizeLimit& limit, Control& control);
  /// Null if it has been included before, or is an input already.
  SourcePtr include(const Source& from, const std::string& path, Control& control);

  // The parts of those, for a caller who keeps track of its own files.
  std::string path_from(const Source& from, const std::string& path) const;
  /// The same for all paths to one file.
  std::string identity_of(const std::string& path) const;
  SourcePtr open(const std::string& path, Control& control);

  /// Notes an input that the caller gives. False if it has been included.
  bool admit(const std::string& path);
  /// All that the inputs themselves have opened.
  const std::vector<std::string>& opened() const { return opened_; }

 private:
  std::set<const Source*> allowed_;
  std::map<std::string, Value> data_;
  std::map<std::string, bool> models_;  // by identity: whether it was included
  std::vector<std::string> opened_;
  bool is_closed_ = false;
};

}  // namespace tsat::compiler
