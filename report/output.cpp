#include "report/output.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace tsat::report {
namespace {

// Calls `visit(bytes, code point)` for each character. A byte that is not UTF-8 has a negative one.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code);
    const std::string_view bytes =
        text.substr(0, length > 0 ? static_cast<std::size_t>(length) : 1);
    visit(bytes, code);
    text.remove_prefix(bytes.size());
  }
}

bool is_unsafe(utf8proc_int32_t code) {
  const bool reorders_text =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return reorders_text || code == 0xFFFE || code == 0xFFFF ||
         utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

}  // namespace

std::string printable(std::string_view text) {
  if (is_plain_ascii(text)) return std::string(text);
  std::string shown;
  for_each_character(text, [&](std::string_view bytes, utf8proc_int32_t code) {
    if (code < 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else if (code == '\t' || code == '\n') {
      shown += code == '\t' ? " " : "\\n";
    } else {
      shown += is_unsafe(code) ? fmt::format("\\u{:04x}", code) : std::string(bytes);
    }
  });
  return shown;
}

std::size_t display_width(std::string_view text) {
  if (is_plain_ascii(text)) return text.size();
  std::size_t width = 0;
  for_each_character(printable(text), [&](std::string_view /*bytes*/, utf8proc_int32_t code) {
    width += static_cast<std::size_t>(utf8proc_charwidth(code));
  });
  return width;
}

Output& Output::operator<<(std::size_t number) {
  constexpr std::size_t most_digits = 20;
  char* const place = room(most_digits);
  commit(std::to_chars(place, place + most_digits, number).ptr);
  return *this;
}

Output& Output::spaces(std::size_t count) {
  constexpr std::string_view some = "                                ";
  for (; count > some.size(); count -= some.size()) *this << some;
  return *this << some.substr(0, count);
}

Output& Output::show(std::string_view text, Ink ink) {
  constexpr std::array<std::string_view, 7> codes{"", "1", "2", "1;32", "1;31", "1;33", "36"};
  const bool is_colored = style_.color && ink != Ink::plain && !text.empty();
  if (is_colored) *this << "\x1b[" << codes.at(static_cast<std::size_t>(ink)) << 'm';
  if (is_plain_ascii(text)) {
    *this << text;
  } else {
    *this << printable(text);
  }
  return is_colored ? *this << "\x1b[0m" : *this;
}

void Output::flush() {
  if (used_ > 0) sink_({buffer_.get(), std::exchange(used_, 0)});
}

}  // namespace tsat::report
