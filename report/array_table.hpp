#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/answer.hpp"
#include "report/phrase.hpp"

namespace tsat::report {

/// An array's values as a table. The last dimension runs across, unless it is the only one. Where
/// exactly one member along it is always true, a cell shows that index instead.
struct ArrayTable {
  std::size_t key_columns = 0;  ///< each row starts with this many indices
  bool has_heading = false;     ///< the first row holds the indices of the columns
  std::string_view legend;      ///< how to read the cells, if that needs saying
  std::vector<std::vector<Phrase>> rows;
};

/// Nothing if the array is boolean, and the table would not fit a screen's width or a few screens'
/// height.
std::optional<ArrayTable> tabulate(const compiler::Array& array, const Assignment& values);

}  // namespace tsat::report
