#include "runtime/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace tsat::runtime {

std::size_t threads_for(std::size_t items, const Control& control) {
  constexpr std::size_t items_per_thread = 50'000;
  constexpr std::size_t most = 8;  // the passes are bound by memory, so more gain nothing
  if (items < 2 * items_per_thread) return 1;
  const std::size_t allowed =
      control.threads != 0 ? control.threads : std::max(1U, std::thread::hardware_concurrency());
  return std::min({items / items_per_thread, allowed, most});
}

void run_in_parallel(std::size_t tasks, std::size_t threads,
                     const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t taken = next++; taken < tasks; taken = next++) task(taken);
  };
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < std::min(threads, tasks); ++i) {
    others.push_back(std::async(std::launch::async | std::launch::deferred, work));
  }
  work();
  for (auto& other : others) other.get();
}

}  // namespace tsat::runtime
