#include "cli/last_resort.hpp"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "cli/exit_codes.hpp"
#include "cli/signals.hpp"

namespace tsat::cli::last_resort {
namespace {

using std::chrono::microseconds;

constexpr microseconds grace(800'000);
// The last words may block as well, so the timer then fires once more.
constexpr timeval time_for_last_words{.tv_sec = 0, .tv_usec = 100'000};

std::atomic<bool> is_ending;
// Each string is set before the atomic that points to it.
std::string offered_answer;
std::atomic<int> answer_descriptor = -1;
std::string outdated_path;
std::atomic<const char*> outdated_file;

void fire_in(microseconds wait) {
  const itimerval timer{.it_interval = time_for_last_words,
                        .it_value = {.tv_sec = wait.count() / std::micro::den,
                                     .tv_usec = wait.count() % std::micro::den}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void say_last_words() {
  const int descriptor = answer_descriptor;
  const bool has_answered = descriptor >= 0 && write_in_handler(descriptor, offered_answer);
  if (was_interrupted()) {
    write_in_handler(STDERR_FILENO, interrupted_message);
  } else if (!has_answered) {
    write_in_handler(STDERR_FILENO, unfinished_message);
  }
}

void on_timer(int /*signal*/) {
  if (!is_ending.exchange(true)) {
    remove_drafts();
    if (const char* const path = outdated_file; path != nullptr && !was_interrupted()) unlink(path);
    say_last_words();
  }
  if (was_interrupted()) die_of_signal();
  _exit(exit_unfinished);
}

// The handler may be running on another thread, and this one must not write or commit beside it.
void yield_if_ending() {
  while (is_ending) pause();
}

}  // namespace

void prepare(std::optional<std::chrono::duration<double>> time_limit) {
  handle_signal(SIGALRM, on_timer, SA_NODEFER);
  unblock_signal(SIGALRM);
  if (time_limit) fire_in(std::chrono::duration_cast<microseconds>(*time_limit) + grace);
}

void begin_countdown() {
  itimerval timer{};
  getitimer(ITIMER_REAL, &timer);
  const microseconds left =
      std::chrono::seconds(timer.it_value.tv_sec) + microseconds(timer.it_value.tv_usec);
  if (left == microseconds::zero() || left > grace) fire_in(grace);
}

void cancel() {
  fire_in(microseconds::zero());
  withdraw_answer();
  outdated_file = nullptr;
}

void offer_answer(int descriptor, std::string answer) {
  offered_answer = std::move(answer);
  answer_descriptor = descriptor;
}

void withdraw_answer() {
  answer_descriptor = -1;
  yield_if_ending();
}

void remove_at_time_limit(std::string path) {
  outdated_path = std::move(path);
  outdated_file = outdated_path.c_str();
}

}  // namespace tsat::cli::last_resort
