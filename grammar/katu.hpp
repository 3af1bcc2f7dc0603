#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "grammar/core_types.hpp"
#include "grammar/plain_number.hpp"

namespace tsat::grammar {

enum class KatuOperator : std::uint8_t { conjunction, disjunction, exclusive };

struct KatuHeader {
  std::uint64_t variables = 0;
  std::uint64_t equations = 0;
  Span span;
};

/// `a OP b = result`
struct KatuEquation {
  std::uint64_t a = 0;
  std::uint64_t b = 0;
  bool result = false;
  KatuOperator op = KatuOperator::conjunction;
  Offset begin = 0;
};

/// Reads a file of Katu puzzles, piece by piece. Throws `InputError` at whatever does not fit.
class KatuReader {
 public:
  KatuReader(const Source& source, Offset offset) : source_(source), offset_(offset) {}

  /// Starts the next case, unless the file has ended.
  std::optional<KatuHeader> read_header();
  /// The equation that follows `done` others in the case that `header` starts.
  KatuEquation read_equation(const KatuHeader& header, std::uint64_t done) {
    KatuEquation equation;
    return read_plain_equation(header, equation) ? equation : read_any_equation(header, done);
  }
  Offset offset() const { return offset_; }

 private:
  bool read_plain_equation(const KatuHeader& header, KatuEquation& equation);
  KatuEquation read_any_equation(const KatuHeader& header, std::uint64_t done);

  const Source& source_;
  Offset offset_;
};

// Nearly every line is `a b c OP` with single spaces. Branching on its digits and its operator
// would be mispredicted, so this reads just such lines without, and leaves all else to the grammar.
[[gnu::always_inline]] inline bool KatuReader::read_plain_equation(const KatuHeader& header,
                                                                   KatuEquation& equation) {
  constexpr std::size_t longest_line = 32;
  if (source_.size() - offset_ < longest_line) return false;
  const char* const text = source_.text().data();
  const char* next = text + offset_;
  if (*next == '\r') ++next;
  if (*next++ != '\n') return false;
  const auto* const feed = static_cast<const char*>(std::memchr(next, '\n', longest_line - 2));
  if (feed == nullptr) return false;
  equation.begin = static_cast<Offset>(next - text);
  equation.a = read_plain_number(next);
  equation.b = read_plain_number(next);
  equation.result = *next == '1';

  const auto four_bytes = [](const char* bytes) {
    return std::bit_cast<std::uint32_t>(std::array{bytes[0], bytes[1], bytes[2], bytes[3]});
  };
  const std::uint32_t word = four_bytes(next + 1);
  const auto is = [&](const char* bytes) {
    return static_cast<unsigned>(word == four_bytes(bytes));
  };
  const unsigned is_or = is(" OR\n") | is(" OR\r");
  equation.op = static_cast<KatuOperator>(is_or + 2 * is(" XOR"));
  const char* const end = next + 5 - is_or;
  if ((is(" AND") | is_or | is(" XOR")) == 0 || (*next | 1) != '1' ||
      end + (*end == '\r' ? 1 : 0) != feed)
    return false;
  if (std::max(equation.a, equation.b) >= std::min<std::uint64_t>(header.variables, not_plain))
    return false;
  offset_ = static_cast<Offset>(feed - text);
  return true;
}

}  // namespace tsat::grammar
