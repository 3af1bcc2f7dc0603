#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string_view>

namespace tsat::cli {
namespace {

std::atomic<bool> stop_flag;
std::atomic<int> caught;
std::array<std::atomic<const char*>, 2> doomed_files;  // the output and the proof

void remove_doomed_files() {
  for (const auto& file : doomed_files) {
    if (const char* const path = file.load()) unlink(path);
  }
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};  // without SA_RESTART, so that a wait for input ends too
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

void on_stop(int signal) {
  caught = signal;
  if (stop_flag.exchange(true)) die_of_signal();
}

// Large inputs are mapped into memory, and this is what reading past a new end of file brings.
void on_bus_error(int /*signal*/) {
  constexpr std::string_view message =
      "tsat: error: an input was cut short while it was being read\n";
  remove_doomed_files();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(2);
}

}  // namespace

const std::atomic<bool>& catch_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) handle(signal, on_stop);  // as under nohup
  }
  handle(SIGPIPE, SIG_IGN);
  handle(SIGXFSZ, SIG_IGN);
  handle(SIGBUS, on_bus_error);
  return stop_flag;
}

bool was_interrupted() { return stop_flag; }

void die_of_signal() {
  remove_doomed_files();
  handle(caught, SIG_DFL);
  sigset_t nothing{};
  sigemptyset(&nothing);
  pthread_sigmask(SIG_SETMASK, &nothing, nullptr);
  static_cast<void>(std::raise(caught));
  _exit(128 + caught);
}

RemovedOnSignal::RemovedOnSignal(std::string path) : path_(std::move(path)) {
  doomed_files.at(doomed_files[0] == nullptr ? 0 : 1) = path_.c_str();
}

RemovedOnSignal::~RemovedOnSignal() {
  for (auto& file : doomed_files) {
    if (file == path_.c_str()) file = nullptr;
  }
}

}  // namespace tsat::cli
