#include "cli/monitor.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace tsat::cli {
namespace {

const char* name_of_phase(std::size_t phase) {
  return phase < phase_names.size() ? phase_names.at(phase) : "writing";
}

double seconds(Monitor::Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

std::string_view setting(const char* name) {
  const char* const value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): only `main` sets
  return value != nullptr ? value : "";
}

void tell(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

Monitor::Monitor() : shows_progress_(isatty(STDERR_FILENO) != 0 && terminal_is_capable()) {}

void Monitor::switch_to(std::size_t phase) {
  const auto now = Clock::now();
  spent_.at(std::exchange(phase_, phase)) += now - std::exchange(phase_start_, now);
}

void Monitor::observe(Phase phase, std::size_t done, std::size_t total) {
  if (static_cast<std::size_t>(phase) != phase_) switch_to(static_cast<std::size_t>(phase));
  if (!shows_progress_ || Clock::now() < next_line_) return;
  next_line_ = Clock::now() + std::chrono::milliseconds(100);
  std::string count = done > 0 ? fmt::format(" {}", done) : "";
  if (total > 0) count = fmt::format(" {} of {}", done, total);
  if (phase == Phase::optimising) count = standing_;
  tell(fmt::format("\r\x1b[K{}{} ({:.0f} s; Ctrl-C stops)", name_of_phase(phase_), count,
                   seconds(Clock::now() - start_)));
  line_is_shown_ = true;
}

void Monitor::note_standing(std::int64_t best, std::int64_t bound) {
  standing_ = fmt::format(": best {}, bound {}", best, bound);
}

void Monitor::clear_line() {
  if (std::exchange(line_is_shown_, false)) tell("\r\x1b[K");
}

void Monitor::begin_writing(bool to_terminal) {
  clear_line();
  shows_progress_ = shows_progress_ && !to_terminal;
  switch_to(writing);
}

void Monitor::print_stats(const std::optional<Size>& size) {
  begin_writing(true);
  std::string text;
  if (size) {
    text = fmt::format("variables    {}\nconstraints  {}\nclauses      {} ({})\n", size->variables,
                       size->constraints, size->clauses, size->binary ? "binary" : "wide");
  }
  for (std::size_t phase = 0; phase < spent_.size(); ++phase) {
    if (spent_[phase] > Clock::duration())
      text += fmt::format("{:<12} {:.3f} s\n", name_of_phase(phase), seconds(spent_[phase]));
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  tell(text + fmt::format("total        {:.3f} s\npeak memory  {} MiB\n",
                          seconds(Clock::now() - start_), usage.ru_maxrss / 1024));
}

}  // namespace tsat::cli
