#pragma once

#include <utility>

#include "report/output.hpp"

namespace tsat::report {

/// Puts commas between the items of a JSON array.
class JsonList {
 public:
  enum class Layout : std::uint8_t { in_line, one_a_line };

  JsonList(Output& out, Layout layout) : out_(out), layout_(layout) { out << '['; }

  Output& next() {
    const bool is_first = std::exchange(is_first_, false);
    if (layout_ == Layout::in_line) return out_ << (is_first ? "" : ", ");
    return out_ << (is_first ? "\n  " : ",\n  ");
  }
  void end() { out_ << ']'; }

 private:
  Output& out_;
  Layout layout_;
  bool is_first_ = true;
};

inline constexpr auto in_line = JsonList::Layout::in_line;
inline constexpr auto one_a_line = JsonList::Layout::one_a_line;

/// Starts a later field of an object.
inline Output& json_key(Output& out, std::string_view name) {
  return out << ", \"" << name << "\": ";
}

inline std::string_view json_truth(bool value) { return value ? "true" : "false"; }

}  // namespace tsat::report
