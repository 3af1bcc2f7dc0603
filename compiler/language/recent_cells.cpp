#include "compiler/language/recent_cells.hpp"

#include <fmt/format.h>

#include <ranges>

namespace tsat::compiler {

void RecentCells::remember(Cell cell) {
  constexpr std::size_t most = 16;
  if (type_of(cell.value) == Type::null) last_empty_ = cell;
  std::erase_if(cells_, [&](const Cell& other) {
    return other.source == cell.source && other.span.begin == cell.span.begin;
  });
  if (cells_.size() == most) cells_.erase(cells_.begin());
  cells_.push_back(std::move(cell));
}

std::string RecentCells::note_on(const grammar::Tree& tree, Span span,
                                 std::string_view message) const {
  const auto mentions = [&](std::string_view words) {
    return message.find(words) != std::string_view::npos;
  };
  const auto place = [](const Cell& cell) {
    return fmt::format("at {}, in the column `{}`", cell.row->place(), plain_text(cell.column, 60));
  };
  for (const Cell& cell : std::views::reverse(cells_)) {
    const bool is_inside =
        cell.source == tree.source && span.begin <= cell.span.begin && cell.span.end <= span.end;
    const bool is_whole = cell.span.begin == span.begin && cell.span.end == span.end;
    if (is_inside && (is_whole || mentions(source_text(cell.value, 40))))
      return fmt::format("`{}` is the cell {}", abridged(tree.spelling(cell.span)), place(cell));
  }
  return has_met_empty() && mentions("null")
             ? "an empty cell is null, as is the one " + place(last_empty_)
             : "";
}

}  // namespace tsat::compiler
