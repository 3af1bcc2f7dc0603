#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/exhibits.hpp"
#include "report/phrase.hpp"

namespace tsat::report {

/// An array's values as a table. The last dimension runs across, unless it is the only one. Where
/// the members along it choose one index, a cell shows that index instead.
struct ArrayTable {
  std::size_t key_columns = 0;  ///< each row starts with this many indices
  bool has_heading = false;     ///< the first row holds the indices of the columns
  std::string_view legend;      ///< how to read the cells, if that needs saying
  std::vector<std::vector<Phrase>> rows;

  /// Of each column, with a gap of two.
  std::vector<std::size_t> widths() const;
  std::size_t width() const;
  /// With rows for columns. It must have a heading and one key column.
  ArrayTable turned() const;
  /// The table in as few blocks of columns as fit, each with the key columns.
  std::vector<ArrayTable> in_blocks(std::size_t room) const;
};

/// Nothing if the array is boolean, and the list of its true members is much easier to read.
std::optional<ArrayTable> tabulate(const Exhibit& array, bool full);

}  // namespace tsat::report
