#pragma once

#include "compiler/language/value.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {

/// The last cells of tables that were looked up, in case an error is about one.
class RecentCells {
 public:
  struct Cell {
    const Source* source = nullptr;
    Span span{};  ///< of the look-up
    ListPtr row{};
    Value column{};
    Value value{};
  };

  void begin_statement() { cells_.clear(); }
  void remember(Cell cell);

  bool has_met_empty() const { return last_empty_.row != nullptr; }
  /// Whether the look-up that starts there was the last to give an empty cell.
  bool was_empty(const Source& source, Offset begin) const {
    return last_empty_.source == &source && last_empty_.span.begin == begin;
  }
  /// Says which cell an error at `span` is about, if any.
  std::string note_on(const grammar::Tree& tree, Span span, std::string_view message) const;

 private:
  std::vector<Cell> cells_;  // the latest at each place of the statement
  Cell last_empty_;          // a `null` has no room to say where it came from
};

}  // namespace tsat::compiler
