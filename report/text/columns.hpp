#pragma once

#include <vector>

#include "report/phrase.hpp"

namespace tsat::report {

/// Writes rows with their cells lined up, and flushes now and then so that any number can stream.
/// The last cell of a row, and any cell wider than `widest`, pushes no column out.
class Columns {
 public:
  Columns(Output& out, std::size_t indent, std::size_t widest = 60)
      : out_(out), indent_(indent), widest_(widest) {}

  void add(std::vector<Phrase> row);
  void flush();

 private:
  Output& out_;
  std::size_t indent_;
  std::size_t widest_;
  std::vector<std::vector<Phrase>> rows_;
  std::vector<std::size_t> widths_;
};

}  // namespace tsat::report
