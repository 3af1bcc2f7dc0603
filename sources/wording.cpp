#include "sources/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sources/unicode.hpp"

namespace tsat::sources {

std::string abridged(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && !starts_character(text[most])) --most;
  return std::string(text.substr(0, most)) + "…";
}

std::string abridged_at_start(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  text.remove_prefix(text.size() - most);
  while (!text.empty() && !starts_character(text.front())) text.remove_prefix(1);
  return "…" + std::string(text);
}

std::string abridged_in_middle(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  const std::size_t tail = most / 3;
  return abridged(text, most - tail - 1) + abridged_at_start(text, tail).substr(std::size("…") - 1);
}

std::string grouped(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string signed_grouped(std::int64_t number) {
  const auto bits = static_cast<std::size_t>(number);
  return number < 0 ? '-' + grouped(-bits) : grouped(bits);
}

std::string counted(std::size_t count, std::string_view noun) {
  const bool hisses = noun.ends_with('s') || noun.ends_with("sh");
  const std::string_view plural = hisses ? "es" : "s";
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : plural);
}

void append_json_string(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const auto special = std::ranges::find_if(
        text, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; });
    out.append(text.begin(), special);
    text = {special, text.end()};
    if (text.empty()) break;
    const std::string_view character = first_character(text);
    const char32_t code = code_point(character);
    if (code == '"' || code == '\\') {
      out.append("\\").append(character);
    } else if (code == '\n') {
      out += "\\n";
    } else if (code <= 0x9F) {  // the controls, which a terminal would obey
      out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
    } else {
      out += is_utf8(character) ? character : "\uFFFD";
    }
    text.remove_prefix(character.size());
  }
  out += '"';
}

}  // namespace tsat::sources
