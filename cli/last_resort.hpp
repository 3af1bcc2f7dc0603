// Some work cannot be stopped: stretches of CaDiCaL, and waiting on a pipe. If the process is still
// running soon after its time limit or Ctrl-C, a timer's signal ends it.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace tsat::cli::last_resort {

/// From now on it follows the first Ctrl-C, and the time limit if there is one.
void prepare(std::optional<std::chrono::duration<double>> time_limit);
/// Starts the countdown, unless it would end sooner as it is. A signal handler may call this.
void begin_countdown();
void cancel();

/// It writes `answer` to `descriptor`, and not a line on standard error, until `withdraw_answer`.
void offer_answer(int descriptor, std::string answer);
void withdraw_answer();
/// At the time limit, though not after Ctrl-C, it removes this file.
void remove_at_time_limit(std::string path);

}  // namespace tsat::cli::last_resort
