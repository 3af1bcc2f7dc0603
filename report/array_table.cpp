#include "report/array_table.hpp"

#include <numeric>

namespace tsat::report {
namespace {

class Tabulator {
 public:
  explicit Tabulator(const Exhibit& array)
      : array_(array),
        is_boolean_(array.is_boolean()),
        shows_index_(is_boolean_ && array.dimensions.size() > 1 && chooses_an_index()),
        axes_(array.dimensions.first(array.dimensions.size() - (shows_index_ ? 1 : 0))),
        key_columns_(std::max<std::size_t>(1, axes_.size() - 1)),
        row_size_(axes_[key_columns_ - 1].stride) {}

  bool is_better_as_a_list() const {
    constexpr std::size_t few_screens = 12'000;
    if (!is_boolean_ || array_.size() <= most_in_short_list) return false;
    if (array_.dimensions.size() == 1) return true;
    const std::size_t on = array_.count_on();
    const std::size_t rows = array_.size() / row_size_;
    const std::size_t cells = rows * columns();
    return on < std::max(rows, columns() / 2) || (cells > few_screens && on < cells / 8) ||
           cells > 8 * few_screens;
  }

  ArrayTable run() const {
    ArrayTable table{
        .key_columns = key_columns_,
        .has_heading = axes_.size() > 1,
        .legend = shows_index_ ? "each cell is the last index of the member that is true" : "",
        .rows = {}};
    if (table.has_heading) {
      auto& heading = table.rows.emplace_back(key_columns_);
      for (std::size_t c = 0; c < columns(); ++c)
        heading.push_back(key(axes_.back(), c, Ink::faint));
    }
    for (std::size_t first = 0; first < array_.size(); first += row_size_) {
      auto& row = table.rows.emplace_back();
      for (const auto& axis : axes_.first(key_columns_))
        row.push_back(key(axis, position_along(axis, first), Ink::faint));
      for (std::size_t c = 0; c < columns(); ++c)
        row.push_back(cell(first + c * axes_.back().stride, table.has_heading));
    }
    return table;
  }

 private:
  std::size_t columns() const { return axes_.size() > 1 ? axes_.back().keys->size() : 1; }

  // With two dimensions and a short row, a grid of ticks shows the empty rows better.
  bool chooses_an_index() const {
    const std::size_t length = array_.dimensions.back().keys->size();
    const bool may_choose_none = array_.dimensions.size() > 2 || length > most_in_short_list;
    for (std::size_t first = 0; first < array_.size(); first += length) {
      std::size_t trues = 0;
      for (std::size_t i = 0; i < length; ++i) trues += array_.is_on(first + i) ? 1U : 0U;
      if (trues > 1 || (trues == 0 && !may_choose_none)) return false;
    }
    return true;
  }

  static Phrase key(const compiler::Dimension& dimension, std::size_t position, Ink ink) {
    return Phrase(compiler::plain_text(dimension.keys->at(position)), ink);
  }

  Phrase cell(std::size_t offset, bool in_grid) const {
    if (!is_boolean_) return Phrase(cell_text(array_.at(offset)), Ink::strong);
    if (shows_index_) {
      for (std::size_t position = 0; position < array_.dimensions.back().keys->size(); ++position) {
        if (array_.is_on(offset + position))
          return key(array_.dimensions.back(), position, Ink::strong);
      }
      return Phrase("·", Ink::faint);
    }
    if (array_.is_on(offset)) return Phrase(in_grid ? "✓" : "true", Ink::good);
    return Phrase(in_grid ? "·" : "false", Ink::faint);
  }

  const Exhibit& array_;
  bool is_boolean_;
  bool shows_index_;
  std::span<const compiler::Dimension> axes_;  // the dimensions that the table lays out
  std::size_t key_columns_;
  std::size_t row_size_;  // in members
};

}  // namespace

std::vector<std::size_t> ArrayTable::widths() const {
  std::vector<std::size_t> all(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) all[c] = std::max(all[c], row[c].width() + 2);
  }
  return all;
}

std::size_t ArrayTable::width() const {
  const std::vector<std::size_t> all = widths();
  return std::reduce(all.begin(), all.end());
}

ArrayTable ArrayTable::turned() const {
  ArrayTable other{key_columns, has_heading, legend,
                   std::vector<std::vector<Phrase>>(rows.front().size())};
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) other.rows[c].push_back(row[c]);
  }
  return other;
}

std::vector<ArrayTable> ArrayTable::in_blocks(std::size_t room) const {
  const std::vector<std::size_t> all = widths();
  const auto keys = static_cast<std::ptrdiff_t>(key_columns);
  const std::size_t lead = std::reduce(all.begin(), all.begin() + keys);
  const auto end_of_block = [&](std::ptrdiff_t begin, std::ptrdiff_t most) {
    std::ptrdiff_t end = begin + 1;
    while (end < std::ssize(all) && end - begin < most &&
           std::reduce(all.begin() + begin, all.begin() + end + 1, lead) <= room)
      ++end;
    return end;
  };
  // Blocks of one length read better than a long one and a stub.
  std::ptrdiff_t count = 0;
  for (std::ptrdiff_t begin = keys; begin < std::ssize(all);
       begin = end_of_block(begin, PTRDIFF_MAX))
    ++count;
  const std::ptrdiff_t length =
      (std::ssize(all) - keys + count - 1) / std::max<std::ptrdiff_t>(count, 1);

  std::vector<ArrayTable> blocks;
  for (std::ptrdiff_t begin = keys, end = keys; begin < std::ssize(all); begin = end) {
    end = end_of_block(begin, length);
    ArrayTable& block = blocks.emplace_back(ArrayTable{key_columns, has_heading, legend, {}});
    for (const auto& row : rows) {
      auto& cells = block.rows.emplace_back(row.begin(), row.begin() + keys);
      cells.insert(cells.end(), row.begin() + begin, row.begin() + end);
    }
  }
  return blocks;
}

std::optional<ArrayTable> tabulate(const Exhibit& array, bool full) {
  if (array.size() == 0) return std::nullopt;
  const Tabulator tabulator(array);
  if (!full && tabulator.is_better_as_a_list()) return std::nullopt;
  return tabulator.run();
}

}  // namespace tsat::report
