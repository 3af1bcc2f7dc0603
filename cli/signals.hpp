#pragma once

#include <atomic>
#include <string>
#include <string_view>

namespace tsat::cli {

/// From now on, the first Ctrl-C or termination signal raises the returned flag and calls
/// `on_first`, and a second ends the process at once. A closed pipe or a file past its size limit
/// becomes a failed write.
const std::atomic<bool>& catch_signals(void (*on_first)());

bool was_interrupted();
/// Dies of the signal that was caught, as shells expect.
[[noreturn]] void die_of_signal();

void handle_signal(int signal, void (*handler)(int), int flags = 0);
void unblock_signal(int signal);
/// One attempt, which a signal handler may make. False if it fails.
bool write_in_handler(int descriptor, std::string_view text);

/// While one of these lives, a sudden end removes the file.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(std::string path);
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;
  ~RemovedOnSignal();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Removes the file of each `RemovedOnSignal`.
void remove_drafts();

}  // namespace tsat::cli
