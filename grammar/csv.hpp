// Tables as spreadsheets save them.
#pragma once

#include <string>
#include <vector>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

/// Where the header and the cells of a CSV file are. Each span is trimmed, and keeps its quotes.
struct CsvTable {
  std::vector<Span> header;
  std::vector<Span> cells;  ///< row by row, without the empty rows
};

/// Finds the separator and the header, and stops once it has more than `most_cells`. Throws
/// `InputError` at what is broken or could be read in two ways.
CsvTable read_csv(const Source& source, std::size_t most_cells, const sources::Pulse& pulse);

/// What a cell says. `storage` holds that if it differs from the source.
std::string_view csv_text(const Source& source, Span cell, std::string& storage);

}  // namespace tsat::grammar
