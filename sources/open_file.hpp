#pragma once

#include <sys/stat.h>

#include <string>

#include "sources/source.hpp"

namespace tsat::sources {

/// A file to read, or standard input for `-`. Failures throw `InputError`.
class OpenFile {
 public:
  explicit OpenFile(const std::string& path);
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile();

  const std::string& name() const { return name_; }
  /// The size of a regular file that is to be read from its start, or else 0.
  std::size_t known_size() const;

  /// Reads to the end, and beats `pulse` while it waits.
  std::string read_all(const Pulse& pulse) const;
  /// The same for a large file of known size, with fewer page faults.
  Memory copy(const Pulse& pulse) const;
  /// The file itself, so later writes show, and reading what was cut off raises SIGBUS.
  Memory map() const;

  /// Throws if the file has been written to since it was opened.
  void check_unchanged() const;

 private:
  std::size_t read_some(char* place, std::size_t most, const Pulse& pulse) const;
  [[noreturn]] void fail() const;
  [[noreturn]] void reject_change() const;

  std::string name_;
  int descriptor_;
  struct stat at_opening_{};
};

}  // namespace tsat::sources
