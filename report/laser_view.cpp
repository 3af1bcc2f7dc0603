#include "report/laser_view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tsat::report {

using compiler::Axis, compiler::BeamId, compiler::LaserBoard;

LaserView::LaserView(const LaserBoard& board, const Assignment& solution, std::size_t room)
    : board_(board), solution_(&solution), fired_(2 * board.shooters().size()) {
  for (std::size_t beam = 0; beam < 2 * board.shooters().size(); ++beam) {
    fired_.set(id_at<BeamId>(beam), solution.holds(board.literal(id_at<BeamId>(beam))));
  }
  frame(room);
}

LaserView::LaserView(const LaserBoard& board, const Explanation& conflict,
                     std::span<const ConstraintId> shown, std::size_t room)
    : board_(board), fired_(2 * board.shooters().size()) {
  conflict.describe(shown, Detail::place, [&](ConstraintId id, const Origin& origin) {
    if (!origin.cell) return;
    const std::size_t number = conflict.place_of(id) + 1;
    marks_[*origin.cell].insert(number);
    // A cell's clause holds the beams that could light it, and a shooter's denies the beam at
    // fault.
    const bool is_shooter =
        LaserBoard::is_shooter(board.source().text()[board.offset(*origin.cell)]);
    conflict.for_each_literal(id, [&](Literal literal) {
      const std::size_t shooter = index(literal.variable()) - index(board.first_variable);
      const BeamId beam = compiler::beam_of(
          shooter, literal.negative() == is_shooter ? Axis::vertical : Axis::horizontal);
      fired_.insert(beam);
      spoken_of_[beam].insert(number);
      marks_[board.shooters()[shooter]].insert(number);
      if (is_shooter)
        marks_[board.shooters()[compiler::shooter_of(board.victim(beam))]].insert(number);
    });
  });
  frame(room);
}

void LaserView::frame(std::size_t room) {
  const auto place_window = [&](std::size_t size, std::size_t low, std::size_t high,
                                std::size_t& first, std::size_t& end) {
    const std::size_t length = std::min(size, room);
    const std::size_t slack = high - low < length ? (length - (high - low)) / 2 : 0;
    first = std::min(low - std::min(low, slack), size - length);
    end = first + length;
  };
  const std::size_t columns = board_.columns();
  const std::size_t first_mark = marks_.empty() ? 0 : marks_.begin()->first;
  const std::size_t last_mark = marks_.empty() ? 0 : marks_.rbegin()->first;
  const auto [left, right] = std::minmax({first_mark % columns, last_mark % columns});
  const bool both_fit = right - left < room;
  place_window(board_.rows(), first_mark / columns, last_mark / columns, first_row, end_row);
  place_window(columns, both_fit ? left : first_mark % columns,
               both_fit ? right : first_mark % columns, first_column, end_column);
}

LaserView::Cell LaserView::cell(std::size_t row, std::size_t column) const {
  const std::size_t place = row * board_.columns() + column;
  Cell cell{board_.row(row)[column], false, false};
  if (const auto mark = marks_.find(place); mark != marks_.end()) cell.marks = mark->second;
  const bool is_shooter = LaserBoard::is_shooter(cell.tile);
  const auto beams = [&](Axis axis) -> std::array<BeamId, 2> {
    if (!is_shooter) return board_.beams_through(place, axis);
    const auto shooter =
        std::ranges::lower_bound(board_.shooters(), place) - board_.shooters().begin();
    return {compiler::beam_of(static_cast<std::size_t>(shooter), axis), none<BeamId>};
  };
  const auto is_lit = [&](Axis axis, Numbers& by) {
    bool any = false;
    for (const BeamId beam : beams(axis)) {
      any = any || (beam != none<BeamId> && fired_.contains(beam));
      if (const auto found = spoken_of_.find(beam); found != spoken_of_.end())
        by.insert(found->second.begin(), found->second.end());
    }
    return any;
  };
  cell.lit_across = is_lit(Axis::horizontal, cell.across_by);
  cell.lit_down = is_lit(Axis::vertical, cell.down_by);
  if (is_shooter) cell.tile = is_of_conflict() ? '?' : cell.lit_down ? '|' : '-';
  return cell;
}

std::string LaserView::Cell::marks_text() const {
  constexpr std::size_t most = 3;
  if (marks.size() <= most) return fmt::to_string(fmt::join(marks, ","));
  return fmt::format("{},{},…", *marks.begin(), *std::next(marks.begin()));
}

std::string LaserView::cut_note() const {
  if (end_row - first_row == board_.rows() && end_column - first_column == board_.columns())
    return "";
  return fmt::format("These are rows {} to {} of {}, and columns {} to {} of {}; --full draws all.",
                     first_row + 1, end_row, grouped(board_.rows()), first_column + 1, end_column,
                     grouped(board_.columns()));
}

}  // namespace tsat::report
