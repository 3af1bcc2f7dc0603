#include "cli/lsp/text.hpp"

#include <algorithm>

namespace tsat::cli::lsp {
namespace {

// The UTF-16 units of the character that a byte starts, or 0 if it starts none.
std::size_t units_of(char byte) {
  const auto bits = static_cast<unsigned char>(byte);
  return (bits & 0xC0U) == 0x80U ? 0 : bits >= 0xF0U ? 2 : 1;
}

// The bytes that make up `count`, by some measure of characters.
template <typename Measure>
std::size_t bytes_in(std::string_view line, std::size_t count, Measure measure) {
  std::size_t bytes = 0;
  for (; bytes < line.size() && measure(line[bytes]) <= count; ++bytes)
    count -= measure(line[bytes]);
  return bytes;
}

}  // namespace

Text::Text(std::string content)
    : content_(std::move(content)), has_mark_(content_.starts_with(byte_order_mark)) {
  if (has_mark_) content_.erase(0, byte_order_mark.size());
  for (std::size_t i = 0; i < content_.size(); ++i) {
    if (content_[i] == '\n' || (content_[i] == '\r' && content_[i + 1] != '\n'))
      line_starts_.push_back(i + 1);
  }
}

std::size_t Text::line_number(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                  line_starts_.begin()) -
         1;
}

std::string_view Text::line(std::size_t number) const {
  const std::string_view rest = content().substr(line_starts_[number]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::size_t Text::offset_of(const json& position) const {
  const auto number = position.at("line").get<json::number_integer_t>();
  const auto units = position.at("character").get<json::number_integer_t>();
  if (number < 0) return 0;
  const auto row = static_cast<std::size_t>(number);
  if (row >= line_starts_.size()) return content_.size();
  const auto wanted = static_cast<std::size_t>(std::max<json::number_integer_t>(units, 0));
  return line_starts_[row] +
         bytes_in(line(row), wanted - std::min(wanted, hidden_units(row)), units_of);
}

json Text::position_of(std::size_t offset) const {
  const std::size_t number = line_number(offset);
  std::size_t units = hidden_units(number);
  for (const char byte : content().substr(line_starts_[number], offset - line_starts_[number]))
    units += units_of(byte);
  return {{"line", number}, {"character", units}};
}

json Text::range_of(std::size_t begin, std::size_t end) const {
  return {{"start", position_of(begin)}, {"end", position_of(end)}};
}

json Text::rest_of_line(std::uint32_t line_from_1, std::uint32_t column) const {
  const std::size_t number = std::clamp<std::size_t>(line_from_1, 1, line_starts_.size()) - 1;
  const std::string_view whole = line(number);
  const std::size_t skipped = bytes_in(whole, std::max(column, 1U) - 1, [](char byte) {
    return std::min<std::size_t>(units_of(byte), 1);
  });
  return range_of(line_starts_[number] + skipped, line_starts_[number] + whole.size());
}

}  // namespace tsat::cli::lsp
