#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "cli/exit_codes.hpp"

namespace tsat::cli {
namespace {

std::atomic<bool> stop_flag;
std::atomic<int> caught;
std::atomic<void (*)()> on_first_stop;
std::array<std::atomic<const char*>, 2> doomed_files;  // the output and the proof

[[noreturn]] void die_of(int signal) {
  remove_drafts();
  handle_signal(signal, SIG_DFL);
  unblock_signal(signal);
  static_cast<void>(std::raise(signal));
  _exit(128 + signal);
}

void on_stop(int signal) {
  caught = signal;
  if (stop_flag.exchange(true)) die_of(signal);
  on_first_stop.load()();
}

// Large inputs are mapped into memory, and this is what reading past a new end of file brings.
void on_bus_error(int /*signal*/) {
  remove_drafts();
  write_in_handler(STDERR_FILENO, "tsat: error: an input changed while in use\n");
  _exit(exit_failed);
}

void handle_unless_ignored(int signal, void (*handler)(int)) {
  struct sigaction inherited{};
  sigaction(signal, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) handle_signal(signal, handler);  // as under nohup
}

}  // namespace

const std::atomic<bool>& catch_signals(void (*on_first)()) {
  on_first_stop = on_first;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) handle_unless_ignored(signal, on_stop);
  for (const int signal : {SIGABRT, SIGQUIT, SIGXCPU}) handle_unless_ignored(signal, die_of);
  handle_signal(SIGPIPE, SIG_IGN);
  handle_signal(SIGXFSZ, SIG_IGN);
  handle_signal(SIGBUS, on_bus_error);
  return stop_flag;
}

bool was_interrupted() { return stop_flag; }

void die_of_signal() { die_of(caught); }

void handle_signal(int signal, void (*handler)(int), int flags) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = flags;  // without SA_RESTART, so that a wait for input ends too
  sigaction(signal, &action, nullptr);
}

void unblock_signal(int signal) {
  sigset_t one{};
  sigemptyset(&one);
  sigaddset(&one, signal);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
}

bool write_in_handler(int descriptor, std::string_view text) {
  return write(descriptor, text.data(), text.size()) == std::ssize(text);
}

void remove_drafts() {
  for (const auto& file : doomed_files) {
    if (const char* const path = file.load()) unlink(path);
  }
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
