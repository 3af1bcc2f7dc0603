#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>

namespace tsat::runtime {

enum class Phase : std::uint8_t {
  reading,
  solving,
  explaining,
  minimising,
  searching,
  proving,
  optimising
};

/// Thrown out of long work when the deadline passes or the stop flag is raised.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped before the work was finished"; }
};

/// Carries the deadline, the stop flag and progress through long work.
class Control {
 public:
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// How long work may go on past the deadline, to finish what it can do cheaply.
  std::chrono::milliseconds grace{};
  const std::atomic<bool>* stop = nullptr;
  /// Called when a phase starts, and often while it lasts. `total` is 0 if it is not known.
  std::function<void(Phase phase, std::size_t done, std::size_t total)> progress;
  /// Called while optimising, with the best value so far and the bound on it.
  std::function<void(std::int64_t best, std::int64_t bound)> standing;
  /// How many threads a pass may use. No result depends on it.
  unsigned threads = 1;

  void enter(Phase phase, std::size_t total = 0) {
    phase_ = phase;
    total_ = total;
    done_ = 0;
    report();
  }
  Phase phase() const { return phase_; }
  void advance_to(std::size_t done) { done_ = done; }

  bool should_stop() const {
    report();
    return (stop != nullptr && stop->load(std::memory_order_relaxed)) ||
           (deadline && std::chrono::steady_clock::now() - grace >= *deadline);
  }
  bool is_overdue() const { return deadline && std::chrono::steady_clock::now() >= *deadline; }
  void check() const {
    if (should_stop()) throw Stopped();
  }
  /// `check` for tight loops: it looks at the clock once in many calls.
  void tick() {
    if (++ticks_ % 256 == 0) check();
  }

 private:
  void report() const {
    if (progress) progress(phase_, done_, total_);
  }

  Phase phase_ = Phase::reading;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  std::uint32_t ticks_ = 0;
};

}  // namespace tsat::runtime
