#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <tsat/tsat.hpp>
#include <vector>

namespace tsat::cli::lsp {

using nlohmann::json;

/// A file's text, between the library's places and the protocol's, which count UTF-16 units from 0.
/// Offsets are the library's, so they leave out a byte order mark. A place past an end is that end.
class Text {
 public:
  explicit Text(std::string content);

  std::string_view content() const { return content_; }

  std::size_t offset_of(const json& position) const;
  json range_of(std::size_t begin, std::size_t end) const;
  json range_of(const Range& range) const { return range_of(range.begin.offset, range.end.offset); }
  /// From a line and a column to the end of that line.
  json rest_of_line(std::uint32_t line_from_1, std::uint32_t column) const;
  std::string_view line_at(std::size_t offset) const { return line(line_number(offset)); }

 private:
  std::size_t line_number(std::size_t offset) const;
  std::string_view line(std::size_t number) const;
  json position_of(std::size_t offset) const;
  std::size_t hidden_units(std::size_t number) const { return has_mark_ && number == 0 ? 1 : 0; }

  std::string content_;
  bool has_mark_;
  std::vector<std::size_t> line_starts_{0};
};

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace tsat::cli::lsp
