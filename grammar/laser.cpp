#include "grammar/laser.hpp"

#include <fmt/format.h>

#include "grammar/puzzle_rules.hpp"

namespace tsat::grammar {
namespace {

// Reads the row that `words` is at. The first row of a bare grid sets the width.
void read_row(const Source& source, puzzle::Words& words, std::optional<std::uint64_t> columns,
              LaserGrid& grid) {
  words.read<puzzle::Cells>();
  if (!words.read<WordEnd>()) {
    const auto length =
        static_cast<Offset>(first_character(source.text().substr(words.offset())).size());
    const Span culprit{words.offset(), words.offset() + length};
    throw InputError(error_at(source, culprit, describe_found(source, culprit) + " is not a cell",
                              R"(a cell is one of . # / \ - |)")
                         .as(ErrorKind::syntax));
  }
  const Offset width = words.offset() - words.begin();
  if (columns && width != *columns) {
    words.fail(fmt::format("this row has {}, but the grid has {}", counted(width, "cell"),
                           counted(*columns, "column")),
               {});
  }
  grid.columns = width;
  grid.rows.push_back(words.begin());
}

LaserGrid read_bare_grid(const Source& source, puzzle::Words& words) {
  LaserGrid grid;
  read_row(source, words, std::nullopt, grid);
  while (words.advance()) read_row(source, words, grid.columns, grid);
  return grid;
}

LaserGrid read_sized_grid(const Source& source, puzzle::Words& words) {
  constexpr const char* form = "a case starts with `R C`, and then has exactly R rows";
  const Offset begin = words.begin();
  const std::uint64_t rows = words.next_number("the number of rows", form);
  const std::uint64_t columns = words.next_number("the number of columns", form);
  const Span size{begin, words.offset()};
  if (rows == 0 || columns == 0)
    throw InputError(error_at(source, size, "a grid needs at least one row and one column")
                         .as(ErrorKind::syntax));

  LaserGrid grid;
  while (grid.rows.size() < rows) {
    if (!words.advance() || words.read<peg::at<puzzle::Number>>()) {
      throw InputError(error_at(source, size,
                                fmt::format("this case promises {}, but has {}",
                                            counted(rows, "row"), grouped(grid.rows.size())))
                           .as(ErrorKind::syntax));
    }
    read_row(source, words, columns, grid);
  }
  return grid;
}

}  // namespace

LaserReader::LaserReader(const Source& source) : source_(source) {
  puzzle::Words words(source, 0);
  if (!words.advance())
    throw InputError(file_error(source.name(), "there is no grid in this file"));
  is_bare_ = !words.read<puzzle::Number>();
  if (is_bare_) return;
  cases_ = words.number();
  count_span_ = {words.begin(), words.offset()};
  offset_ = words.offset();
  if (words.read<peg::seq<Blanks, puzzle::Number, Spaces, puzzle::Cells>>()) {
    throw InputError(error_at(source, count_span_, "the number of cases is missing",
                              "put a line `1` before this one")
                         .as(ErrorKind::syntax));
  }
}

std::optional<LaserGrid> LaserReader::read_case() {
  puzzle::Words words(source_, offset_);
  const bool has_more = words.advance();
  if (cases_read_ == cases_) {
    if (has_more)
      words.fail(
          fmt::format("the file goes on after the {} that it promises", counted(cases_, "case")),
          {});
    return std::nullopt;
  }
  if (!has_more) {
    throw InputError(error_at(source_, count_span_,
                              fmt::format("the file promises {}, but ends after {}",
                                          counted(cases_, "case"), grouped(cases_read_)))
                         .as(ErrorKind::syntax));
  }
  LaserGrid grid = is_bare_ ? read_bare_grid(source_, words) : read_sized_grid(source_, words);
  offset_ = words.offset();
  ++cases_read_;
  return grid;
}

}  // namespace tsat::grammar
