#include "report/text/columns.hpp"

namespace tsat::report {

void Columns::add(std::vector<Phrase> row) {
  while (!row.empty() && row.back().empty()) row.pop_back();
  widths_.resize(std::max(widths_.size(), row.size()));
  // A row of one cell is a remark across all the columns.
  for (std::size_t c = 0; c < row.size() && row.size() > 1; ++c) {
    if (const std::size_t width = row[c].width(); width <= widest_)
      widths_[c] = std::max(widths_[c], width);
  }
  rows_.push_back(std::move(row));
  if (rows_.size() == 1024) flush();
}

void Columns::flush() {
  for (const auto& row : rows_) {
    std::size_t padding = indent_;
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::size_t width = row[c].width();
      out_.spaces(padding) << row[c];
      padding = std::max(width, widths_[c]) == 0 ? 0 : widths_[c] - std::min(width, widths_[c]) + 2;
    }
    out_ << '\n';
  }
  rows_.clear();
}

}  // namespace tsat::report
