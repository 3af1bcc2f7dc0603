// Small pieces of the text that people and programs read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tsat::sources {

/// `text`, cut with an ellipsis if it has more than about `most` bytes.
std::string abridged(std::string_view text, std::size_t most = 60);
/// The same, but it keeps the end.
std::string abridged_at_start(std::string_view text, std::size_t most);
/// The same, but it keeps both ends, which tell long names apart.
std::string abridged_in_middle(std::string_view text, std::size_t most);
/// "1 clause", "2,000 clauses".
std::string counted(std::size_t count, std::string_view noun);
/// With commas between the thousands.
std::string grouped(std::size_t number);
std::string signed_grouped(std::int64_t number);

/// Appends `text` in quotes, with JSON's escapes. Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

}  // namespace tsat::sources
