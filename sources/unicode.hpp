#pragma once

#include <array>
#include <string>
#include <string_view>

namespace tsat::sources {

/// Whether a byte of UTF-8 is the first of its character.
constexpr bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_name_start(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

inline bool is_ascii(std::string_view text) {
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80U;
}
bool is_utf8(std::string_view text);
std::size_t count_characters(std::string_view text);
/// The bytes of the first character, or the first byte if it is not sound.
std::string_view first_character(std::string_view text);
char32_t code_point(std::string_view character);
std::string to_utf8(char32_t code_point);
/// Unicode normal form C of sound UTF-8.
std::string to_nfc(std::string_view text);
/// Of ASCII letters only.
std::string lower_case(std::string_view text);

std::size_t unicode_name_length(std::string_view text);

/// The bytes of the name that starts `text`: a letter or `_`, then letters, marks, digits or `_`.
inline std::size_t name_length(std::string_view text) {
  // A table, since a branch between letters and digits would be mispredicted in every name.
  static constexpr auto continues_name = [] {
    std::array<bool, 256> table{};
    for (char c = '0'; c <= 'z'; ++c)
      table[static_cast<unsigned char>(c)] = is_ascii_name_start(c) || is_digit(c);
    return table;
  }();
  if (text.empty() || is_digit(text.front())) return 0;
  std::size_t length = 0;
  while (length < text.size() && continues_name[static_cast<unsigned char>(text[length])]) ++length;
  const bool goes_on = length < text.size() && static_cast<unsigned char>(text[length]) >= 0x80U;
  return goes_on ? unicode_name_length(text) : length;
}

}  // namespace tsat::sources
