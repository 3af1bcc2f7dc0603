#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "runtime/control.hpp"

namespace tsat::report {

using Sink = std::function<void(std::string_view)>;

/// What a piece of text is, which decides its colour. No meaning rests on colour alone.
enum class Ink : std::uint8_t { plain, strong, faint, good, bad, warning, reference };

struct Style {
  bool color = false;
  bool full = false;        ///< abridge nothing
  std::size_t width = 100;  ///< of text
  bool show_order = false;  ///< of the SCCs, beside a solution
};

/// Gathers small pieces of output into large ones for a sink. Call `flush` at the end.
class Output {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 16U;

  explicit Output(Sink sink, Style style = {}, runtime::Control control = {})
      : sink_(std::move(sink)), style_(style), control_(std::move(control)) {}

  const Style& style() const { return style_; }
  /// How many of some items to show.
  std::size_t fitting(std::size_t count, std::size_t room) const {
    return style_.full ? count : std::min(count, room);
  }
  /// Bounds the work of finding what to write.
  runtime::Control& control() { return control_; }

  Output& operator<<(std::string_view text) {
    if (text.size() > capacity) {
      flush();
      sink_(text);
    } else if (!text.empty()) {
      commit(static_cast<char*>(std::memcpy(room(text.size()), text.data(), text.size())) +
             text.size());
    }
    return *this;
  }
  Output& operator<<(char c) { return *this << std::string_view(&c, 1); }
  Output& operator<<(std::size_t number);
  Output& spaces(std::size_t count);
  /// Users' text for a terminal: control characters are shown, not obeyed.
  Output& show(std::string_view text, Ink ink = Ink::plain);

  /// For tight loops: a place for up to `bytes`, and then where the writing ended.
  char* room(std::size_t bytes) {
    if (capacity - used_ < bytes) flush();
    return buffer_.get() + used_;
  }
  void commit(const char* end) { used_ = static_cast<std::size_t>(end - buffer_.get()); }
  void flush();

 private:
  Sink sink_;
  Style style_;
  runtime::Control control_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(capacity);
  std::size_t used_ = 0;
};

inline bool is_plain_ascii(std::string_view text) {
  bool is_plain = true;
  for (const char c : text) is_plain &= static_cast<unsigned char>(c - ' ') <= '~' - ' ';
  return is_plain;
}
/// `text` with its controls, direction overrides and unsound bytes spelled out.
std::string printable(std::string_view text);
/// The columns that `printable(text)` takes on a terminal.
std::size_t display_width(std::string_view text);

}  // namespace tsat::report
