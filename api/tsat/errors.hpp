// What bad input, limits and stops throw.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tsat {

struct Position {
  std::uint32_t line = 0;    ///< from 1
  std::uint32_t column = 0;  ///< from 1, in characters
  std::uint32_t offset = 0;  ///< from 0, in bytes, after any byte order mark
};

/// A stretch of text. `end` is just past it.
struct Range {
  Position begin, end;
};

struct Diagnostic {
  enum class Kind : std::uint8_t { syntax, name, value, limit, file, usage };
  static constexpr std::array kind_names{"syntax", "name", "value", "limit", "file", "usage"};
  /// Another place that bears on it, such as an earlier declaration.
  struct Related {
    std::string file;
    Range range;
    std::string message;
  };

  std::string file;
  std::uint32_t line = 0;  ///< 0 if it is about the file as a whole
  std::uint32_t column = 0;
  std::string message;
  std::string hint;
  std::string text;          ///< all of it, with the place underlined
  std::string colored_text;  ///< the same for a terminal
  Kind kind = Kind::usage;
  Range range{};  ///< starts at `line` and `column`
  std::vector<Related> related{};
  std::optional<std::string> fix{};  ///< what to write in place of `range`
  std::vector<std::string> notes{};  ///< such as the loop values
  bool is_warning = false;

  /// Messages name options as this header does: `InputOptions::relaxed`, or with arguments,
  /// `Builder::define("n", "…")`. A program that has names of its own for them spells each here.
  Diagnostic reworded(
      const std::function<std::string(std::string_view name,
                                      std::span<const std::string_view> arguments)>& spell) const;

  struct State;
  std::shared_ptr<const State> state{};
};

/// `{"status": "error", "errors": […]}`, on a line of its own.
std::string to_json(std::span<const Diagnostic> errors);

/// `what()` is the text of all the diagnostics.
class Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);
  /// An error about `subject` as a whole.
  Error(const std::string& subject, const std::string& message, const std::string& hint = {});

  const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

/// Thrown when loading or writing a model is stopped. A question that is stopped has the status
/// `unknown` instead.
struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("stopped before the work was finished") {}
};

}  // namespace tsat
