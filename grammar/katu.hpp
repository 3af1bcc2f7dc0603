#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "grammar/source.hpp"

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
  KatuEquation read_equation(const KatuHeader& header, std::uint64_t done);
  Offset offset() const { return offset_; }

 private:
  const Source& source_;
  Offset offset_;
};

}  // namespace tsat::grammar
