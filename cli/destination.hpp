#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>

#include "cli/signals.hpp"

namespace tsat::cli {

/// The reader of a pipe has gone, which is no cause for a message.
struct ReaderLeft : std::exception {};

/// Standard output, or a file that is replaced only by `commit`. Failures throw `Error`.
class Destination {
 public:
  explicit Destination(const std::optional<std::string>& path);
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  bool is_terminal() const;
  bool is_file() const { return draft_.has_value(); }
  void write(std::string_view text);
  void commit();

 private:
  void open_draft(const std::string& path);
  [[noreturn]] void fail() const;

  std::string name_ = "standard output";
  int descriptor_;
  std::string target_;
  std::optional<RemovedOnSignal> draft_;
};

}  // namespace tsat::cli
