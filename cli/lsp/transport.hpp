#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

namespace tsat::cli::lsp {

using nlohmann::json;

/// An error that a request is answered with.
struct Refused : std::runtime_error {
  enum class Code : std::int32_t {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    not_initialized = -32002,
    content_modified = -32801,
    request_failed = -32803,
  };

  Refused(Code why, const std::string& message) : std::runtime_error(message), code(why) {}

  Code code;
};

/// JSON-RPC on standard input and output. Only `post` is for other threads.
class Transport {
 public:
  Transport();
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport();

  /// Has the next `wait` run a task.
  void post(std::function<void()> task);
  enum class Heard : std::uint8_t { nothing, news, end };
  /// Waits for input or a task, and runs the tasks.
  Heard wait(std::optional<std::chrono::milliseconds> patience);
  /// The body of the next message, if all of it has come.
  std::optional<std::string> take_message();

  static void answer(const json& id, json result);
  static void refuse(const json& id, const Refused& error);
  static void notify(const char* method, json parameters);

 private:
  bool read_input();

  std::array<int, 2> alarm_{};  // a pipe, which wakes `wait`
  std::mutex mutex_;
  std::vector<std::function<void()>> tasks_;
  std::string input_;
  std::size_t taken_ = 0;
};

}  // namespace tsat::cli::lsp
