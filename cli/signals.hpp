#pragma once

#include <atomic>
#include <string>

namespace tsat::cli {

/// From now on, the first Ctrl-C or termination signal raises the returned flag, and a second ends
/// the process at once. A closed pipe or a file past its size limit becomes a failed write.
const std::atomic<bool>& catch_signals();

bool was_interrupted();
/// Dies of the signal that was caught, as shells expect.
[[noreturn]] void die_of_signal();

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

}  // namespace tsat::cli
