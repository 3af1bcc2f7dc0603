#pragma once

#include <vector>

#include "report/phrase.hpp"

namespace tsat::report {

/// Of a row without padding, but with a gap of two for each cell.
std::size_t closed_width(const std::vector<Phrase>& row);

/// Writes rows with their cells lined up, and flushes now and then so that any number can stream.
/// The last cell of a row, and any cell wider than `widest`, pushes no column out. A row that
/// is too long closes up, and then goes on in the next line.
class Columns {
 public:
  Columns(Output& out, std::size_t indent, std::size_t widest = 60)
      : out_(out), indent_(indent), widest_(widest) {}

  void add(std::vector<Phrase> row);
  void flush();

 private:
  void write(const std::vector<Phrase>& row);

  Output& out_;
  std::size_t indent_;
  std::size_t widest_;
  std::vector<std::vector<Phrase>> rows_;
  std::vector<std::size_t> widths_;
};

}  // namespace tsat::report
