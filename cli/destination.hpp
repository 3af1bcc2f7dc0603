#pragma once

#include <sys/stat.h>

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "cli/signals.hpp"

namespace tsat::cli {

/// The reader of a pipe has gone, which is no cause for a message.
struct ReaderLeft : std::exception {};

/// Standard output, another stream, or a file that is replaced only by `commit`. Failures throw
/// `Error`.
class Destination {
 public:
  explicit Destination(const std::optional<std::string>& path);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  bool is_terminal() const;
  /// Of a terminal that says.
  std::optional<std::size_t> columns() const;
  bool is_file() const { return draft_.has_value(); }
  int descriptor() const { return descriptor_; }
  /// The file that `commit` would replace.
  const std::string& target() const { return target_; }
  void write(std::string_view text);
  void commit();
  /// In place of `commit`: removes the old file, if this is a file.
  void remove_old_file();

 private:
  void open_draft(const struct stat* old);
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_;
  bool owns_descriptor_ = false;
  std::string target_;
  std::optional<RemovedOnSignal> draft_;
};

}  // namespace tsat::cli
