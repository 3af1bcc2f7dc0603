#include "report/array_table.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t most_rows = 200;
constexpr std::size_t most_columns = 60;
constexpr std::size_t most_width = 160;

class Tabulator {
 public:
  Tabulator(const compiler::Array& array, const Assignment& values)
      : array_(array),
        values_(values),
        shows_index_(array.domain == nullptr && array.dimensions.size() > 1 && is_one_hot()),
        axes_(std::span(array.dimensions).first(array.dimensions.size() - (shows_index_ ? 1 : 0))) {
  }

  std::optional<ArrayTable> run() const {
    ArrayTable table{
        .key_columns = std::max<std::size_t>(1, axes_.size() - 1),
        .has_heading = axes_.size() > 1,
        .legend = shows_index_ ? "each cell is the last index of the member that is true" : "",
        .rows = {}};
    const std::size_t row_size = array_.size(table.key_columns);
    const std::size_t columns = table.has_heading ? axes_.back().keys->size() : 1;
    // Only a boolean array has a shorter form, which is its true members.
    const bool must_fit = array_.domain == nullptr;
    if (must_fit && (array_.size() / row_size > most_rows || columns > most_columns))
      return std::nullopt;

    if (table.has_heading) {
      auto& heading = table.rows.emplace_back(table.key_columns);
      for (std::size_t c = 0; c < columns; ++c) heading.push_back(key(axes_.back(), c, Ink::faint));
    }
    for (std::size_t first = 0; first < array_.size(); first += row_size) {
      auto& row = table.rows.emplace_back();
      for (const auto& axis : axes_.first(table.key_columns))
        row.push_back(key(axis, first / axis.stride % axis.keys->size(), Ink::faint));
      for (std::size_t c = 0; c < columns; ++c)
        row.push_back(cell(first + c * axes_.back().stride, table.has_heading));
    }
    if (must_fit && table.has_heading && width(table) > most_width) return std::nullopt;
    return table;
  }

 private:
  bool holds(std::size_t offset) const {
    return values_.value(id_at<Variable>(index(array_.first) + offset));
  }

  bool is_one_hot() const {
    const std::size_t length = array_.dimensions.back().keys->size();
    for (std::size_t first = 0; first < array_.size(); first += length) {
      std::size_t trues = 0;
      for (std::size_t i = 0; i < length; ++i) trues += holds(first + i) ? 1U : 0U;
      if (trues != 1) return false;
    }
    return true;
  }

  static Phrase key(const compiler::Dimension& dimension, std::size_t position, Ink ink) {
    return Phrase(compiler::plain_text(dimension.keys->at(position)), ink);
  }

  Phrase cell(std::size_t offset, bool in_grid) const {
    if (array_.domain != nullptr)
      return Phrase(compiler::plain_text(
                        array_.domain->values()->at(array_.member(offset).position_in(values_))),
                    Ink::strong);
    if (shows_index_) {
      std::size_t position = 0;
      while (!holds(offset + position)) ++position;
      return key(array_.dimensions.back(), position, Ink::strong);
    }
    if (holds(offset)) return Phrase(in_grid ? "✓" : "true", Ink::good);
    return Phrase(in_grid ? "·" : "false", Ink::faint);
  }

  static std::size_t width(const ArrayTable& table) {
    std::size_t total = 0;
    for (std::size_t c = 0; c < table.rows.front().size(); ++c) {
      std::size_t widest = 0;
      for (const auto& row : table.rows) widest = std::max(widest, row[c].width());
      total += widest + 2;
    }
    return total;
  }

  const compiler::Array& array_;
  const Assignment& values_;
  bool shows_index_;
  std::span<const compiler::Dimension> axes_;  // the dimensions that the table lays out
};

}  // namespace

std::optional<ArrayTable> tabulate(const compiler::Array& array, const Assignment& values) {
  if (array.size() == 0) return std::nullopt;
  return Tabulator(array, values).run();
}

}  // namespace tsat::report
