#include "runtime/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <system_error>
#include <thread>
#include <vector>

namespace tsat::runtime {

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0)
    return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t threads_for(std::size_t items, const Control& control) {
  constexpr std::size_t items_per_thread = 50'000;
  constexpr std::size_t most = 8;  // the passes are bound by memory, so more gain nothing
  if (items < 2 * items_per_thread) return 1;
  return std::min<std::size_t>({items / items_per_thread, control.threads, most});
}

void run_in_parallel(std::size_t tasks, std::size_t threads,
                     const std::function<void(std::size_t)>& task) {
  if (threads == 1) {
    for (std::size_t each = 0; each < tasks; ++each) task(each);
    return;
  }
  std::atomic<std::size_t> next = 1;
  const auto work = [&] {
    for (std::size_t taken = next++; taken < tasks; taken = next++) task(taken);
  };
  std::vector<std::future<void>> others;  // each waits for its thread, even if this one throws
  try {
    for (std::size_t i = 1; i < std::min(threads, tasks); ++i)
      others.push_back(std::async(std::launch::async, work));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Fewer threads do the same work.
  }
  if (tasks > 0) task(0);
  work();
  for (auto& other : others) other.get();
}

}  // namespace tsat::runtime
