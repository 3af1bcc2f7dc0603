#include "report/text/columns.hpp"

namespace tsat::report {

std::size_t closed_width(const std::vector<Phrase>& row) {
  std::size_t width = 0;
  for (const Phrase& cell : row) width += cell.empty() ? 0 : cell.width() + 2;
  return width;
}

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

void Columns::write(const std::vector<Phrase>& row) {
  const std::size_t room = out_.style().width;
  const std::size_t closed_up = indent_ + closed_width(row);
  std::size_t slack = closed_up <= room + 2 ? room + 2 - closed_up : SIZE_MAX;
  std::size_t used = 0;
  std::size_t column = indent_;  // where the next cell belongs
  for (std::size_t c = 0; c < row.size(); ++c) {
    const std::size_t width = row[c].width();
    if (width > 0) {
      std::size_t start = used == 0 ? indent_ : used + 2;
      const std::size_t padding =
          std::min({slack, column - std::min(column, start), room - std::min(room, start + width)});
      slack -= padding;
      start += padding;
      if (used > 0 && start + width > room) {
        out_ << '\n';
        used = 0;
        start = indent_ + 4;
      }
      out_.spaces(start - used) << row[c];
      used = start + width;
    }
    if (widths_[c] > 0) column += widths_[c] + 2;
  }
  out_ << '\n';
}

void Columns::flush() {
  for (const auto& row : rows_) write(row);
  rows_.clear();
}

}  // namespace tsat::report
