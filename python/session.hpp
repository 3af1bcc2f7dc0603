#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <future>
#include <mutex>
#include <tsat/tsat.hpp>

namespace tsat::python {

namespace py = pybind11;

/// Releases the interpreter's lock for its lifetime.
class Released {
 public:
  Released() = default;
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  // At exit, Python unwinds a daemon thread that asks for the lock, which would abort the process.
  ~Released() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) pause();
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

/// What a builder, its model and their answers share. Their calls take turns, since the library
/// has them for one thread at a time.
class Session {
 public:
  explicit Session(unsigned threads) : threads_(threads) {}

  Control control(std::optional<double> time_limit = {}) const {
    Control control{.stop = &stop_, .threads = threads_};
    if (!time_limit) return control;
    if (!(*time_limit >= 0))
      throw py::value_error("time_limit is a number of seconds, such as 2.5");
    control.deadline =
        Clock::now() + std::chrono::duration_cast<Clock::duration>(
                           std::chrono::duration<double>(std::min(*time_limit, 1e9)));
    return control;
  }

  /// For work that takes no time to speak of.
  template <typename Work>
  auto run_briefly(Work work) {
    const Turn turn = take_turn();
    return work();
  }

  /// Runs `work(control)` on this thread, and stops it after a little. That is counted and not
  /// timed, so every run is the same.
  template <typename Work>
  auto try_briefly(Control control, Work work) {
    const Turn turn = take_turn();
    const Released released;
    stop_ = false;
    control.threads = 1;
    control.progress = [this, checks = 0](Phase /*phase*/, std::size_t /*done*/,
                                          std::size_t /*total*/) mutable {
      constexpr int most_checks = 100;
      stop_ = ++checks > most_checks;
    };
    return work(control);
  }

  /// Runs `work` on a thread of its own, since only this one can run Python's signal handlers. If
  /// one of those raises, the work is stopped first.
  template <typename Work>
  auto run(Work work) {
    const Turn turn = take_turn();
    stop_ = false;
    auto result = std::async(std::launch::async, std::move(work));
    try {
      wait_until([&] { return result.wait_for(patience) == std::future_status::ready; });
    } catch (const py::error_already_set&) {
      stop_ = true;
      const Released released;
      result.wait();
      throw;
    }
    return result.get();
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Turn = std::unique_lock<std::timed_mutex>;
  static constexpr std::chrono::milliseconds patience{20};

  template <typename Wait>
  static void wait_until(Wait is_over) {
    const auto without_lock = [&] {
      const Released released;
      return is_over();
    };
    while (!without_lock()) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    }
  }

  Turn take_turn() {
    Turn turn(mutex_, std::try_to_lock);
    if (!turn) wait_until([&] { return turn.try_lock_for(patience); });
    return turn;
  }

  unsigned threads_;
  std::timed_mutex mutex_;
  std::atomic<bool> stop_ = false;
};

template <typename Object>
struct InSession {
  std::shared_ptr<Session> session;
  Object object;
};

}  // namespace tsat::python
