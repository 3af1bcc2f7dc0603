#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <tsat/tsat.hpp>

namespace tsat::cli {

/// Watches the work: times its phases for `--stats`, and on a terminal shows a progress line once a
/// second has passed.
class Monitor {
 public:
  using Clock = std::chrono::steady_clock;

  Monitor();
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() { clear_line(); }

  Clock::time_point start() const { return start_; }
  bool shows_progress() const { return shows_progress_; }
  void observe(Phase phase, std::size_t done, std::size_t total);
  void note_standing(std::int64_t best, std::int64_t bound);
  /// Output is about to be written. On a terminal it takes the place of the progress line for good.
  void begin_writing(bool to_terminal);
  void print_stats(const std::optional<Size>& size);

 private:
  static constexpr std::size_t writing = 7;  // after the library's phases

  void switch_to(std::size_t phase);
  void clear_line();

  Clock::time_point start_ = Clock::now();
  Clock::time_point phase_start_ = start_;
  Clock::time_point next_line_ = start_ + std::chrono::seconds(1);
  std::size_t phase_ = 0;
  std::array<Clock::duration, writing + 1> spent_{};
  std::string standing_;  // while optimising
  bool shows_progress_;
  bool line_is_shown_ = false;
};

/// The value of an environment variable, or nothing.
std::string_view setting(const char* name);
/// Whether the terminal obeys escape codes.
inline bool terminal_is_capable() { return setting("TERM") != "dumb"; }

/// Writes to standard error, where a failure has nowhere to be reported.
void tell(std::string_view text);

}  // namespace tsat::cli
