#include "cli/lsp/transport.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

#include "cli/destination.hpp"

namespace tsat::cli::lsp {
namespace {

void send(json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, json::error_handler_t::replace);
  Destination(std::nullopt)
      .write("Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
}

// Whatever comes before the field is passed over, which finds the way back after a broken message.
std::optional<std::size_t> length_in(std::string_view header) {
  constexpr std::string_view field = "content-length:";
  constexpr std::size_t longest_message = std::size_t{1} << 28U;
  const auto found =
      std::ranges::find_end(header, field, [](char a, char b) { return (a | ' ') == b; });
  if (found.empty()) return std::nullopt;
  std::string_view value(found.end(), header.end());
  value.remove_prefix(std::min(value.find_first_not_of(' '), value.size()));
  std::size_t length = SIZE_MAX;
  std::from_chars(value.data(), value.data() + value.size(), length);
  return length <= longest_message ? std::optional(length) : std::nullopt;
}

}  // namespace

Transport::Transport() {
  if (pipe2(alarm_.data(), O_CLOEXEC | O_NONBLOCK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start the server");
}

Transport::~Transport() { std::ranges::for_each(alarm_, close); }

void Transport::post(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  [[maybe_unused]] const auto is_full = write(alarm_[1], "", 1) < 0;  // then it wakes anyway
}

Transport::Heard Transport::wait(std::optional<std::chrono::milliseconds> patience) {
  std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN, 0}, {alarm_[0], POLLIN, 0}}};
  const int ready =
      poll(sources.data(), sources.size(), patience ? static_cast<int>(patience->count()) : -1);
  if (ready <= 0) return ready == 0 || errno == EINTR ? Heard::nothing : Heard::end;
  // What a task has to say may be outdated by the input, so that goes first.
  if (sources[0].revents != 0) return read_input() ? Heard::news : Heard::end;
  std::vector<std::function<void()>> due;
  {
    const std::scoped_lock lock(mutex_);
    std::array<char, 256> rings{};
    [[maybe_unused]] const auto heard = read(alarm_[0], rings.data(), rings.size());
    due.swap(tasks_);
  }
  for (const auto& task : due) task();
  return Heard::news;
}

// It takes all that has come, so that a burst of edits is worked on once.
bool Transport::read_input() {
  input_.erase(0, std::exchange(taken_, 0));
  constexpr int most_reads = 1000;
  std::array<char, 1U << 16U> piece{};
  pollfd source{STDIN_FILENO, POLLIN, 0};
  for (int reads = 0; reads == 0 || (reads < most_reads && poll(&source, 1, 0) > 0); ++reads) {
    const ssize_t size = read(STDIN_FILENO, piece.data(), piece.size());
    if (size <= 0) return reads > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
    input_.append(piece.data(), static_cast<std::size_t>(size));
  }
  return true;
}

std::optional<std::string> Transport::take_message() {
  for (;;) {
    const std::size_t gap = input_.find("\r\n\r\n", taken_);
    if (gap == std::string::npos) return std::nullopt;
    const auto length = length_in(std::string_view(input_).substr(taken_, gap - taken_));
    const std::size_t body = gap + 4;
    if (length && input_.size() - body < *length) return std::nullopt;
    taken_ = body + length.value_or(0);
    if (length) return input_.substr(body, *length);
  }
}

void Transport::answer(const json& id, json result) {
  send({{"id", id}, {"result", std::move(result)}});
}

void Transport::refuse(const json& id, const Refused& error) {
  send({{"id", id}, {"error", {{"code", error.code}, {"message", error.what()}}}});
}

void Transport::notify(const char* method, json parameters) {
  send({{"method", method}, {"params", std::move(parameters)}});
}

}  // namespace tsat::cli::lsp
