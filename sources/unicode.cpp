#include "sources/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace tsat::sources {
namespace {

struct Decoded {
  utf8proc_int32_t code_point = -1;  // stays negative if the bytes are not sound
  std::size_t length = 1;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

Decoded decode(std::string_view text) {
  Decoded decoded;
  const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &decoded.code_point);
  if (length > 0) decoded.length = static_cast<std::size_t>(length);
  return decoded;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Decoded next = decode(text);
    if (next.code_point < 0) return false;
    text.remove_prefix(next.length);
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view first_character(std::string_view text) {
  return text.substr(0, decode(text).length);
}

char32_t code_point(std::string_view character) {
  return static_cast<char32_t>(decode(character).code_point);
}

std::string to_utf8(char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

std::string to_nfc(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* composed = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &composed, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> cleanup(composed, std::free);
  if (length < 0) throw std::bad_alloc();
  return {composed, composed + length};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::size_t unicode_name_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const Decoded next = decode(text.substr(length));
    if (next.code_point < 0) break;
    const utf8proc_category_t category = utf8proc_category(next.code_point);
    const bool starts = next.code_point == '_' ||
                        (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
    const bool continues = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ND;
    const bool belongs = starts || (continues && length > 0);
    if (!belongs) break;
    length += next.length;
  }
  return length;
}

}  // namespace tsat::sources
