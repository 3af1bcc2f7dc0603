#include "report/text/laser_text.hpp"

#include <fmt/format.h>

namespace tsat::report {
namespace {

/// A cell's symbol, and what fills it out on either side.
struct Glyph {
  Phrase symbol;
  std::string_view left = " ";
  std::string_view right = " ";
};

Glyph glyph_of(const LaserView::Cell& cell) {
  const std::string_view across = cell.lit_across ? "─" : " ";
  switch (cell.tile) {
    case '#': return {Phrase("█"), "█", "█"};
    case '/': return {Phrase("╱", Ink::reference), across, cell.lit_down ? "─" : " "};
    case '\\': return {Phrase("╲", Ink::reference), across, cell.lit_down ? "─" : " "};
    case '-': return {Phrase("═", Ink::strong), across, across};
    case '|': return {Phrase("║", Ink::strong)};
    case '?':
      return {Phrase("◆" + cell.marks_text(), cell.marks.empty() ? Ink::strong : Ink::bad), across,
              across};
    default: break;
  }
  if (!cell.marks.empty())
    return {Phrase(fmt::format("[{}]", cell.marks_text()), Ink::bad), across, across};
  if (cell.lit_down) return {Phrase(cell.lit_across ? "┼" : "│", Ink::warning), across, across};
  return {cell.lit_across ? Phrase("─", Ink::warning) : Phrase("·", Ink::faint), across, across};
}

void write_glyph(Output& out, const Glyph& glyph, std::size_t width) {
  const auto fill = [&](std::string_view filler, std::size_t count) {
    std::string run;
    for (; count > 0; --count) run += filler;
    out.show(run, filler == "─" ? Ink::warning : Ink::plain);
  };
  const std::size_t spare = width - glyph.symbol.width();
  fill(glyph.left, (spare + 1) / 2);
  out << glyph.symbol;
  fill(glyph.right, spare / 2);
}

void write_block(Output& out, const LaserView& view, std::size_t first, std::size_t end,
                 std::size_t margin, std::size_t width) {
  std::string numbers = fmt::format("{:>{}} ", "c", margin);
  for (std::size_t column = first; column < end; ++column)
    numbers +=
        fmt::format("{:^{}}", column + 1, width % 2 == 0 ? width + 1 : width).substr(0, width);
  out.show(numbers.substr(0, numbers.find_last_not_of(' ') + 1), Ink::faint) << '\n';
  for (std::size_t row = view.first_row; row < view.end_row; ++row) {
    out.show(fmt::format("{:>{}} ", fmt::format("r{}", row + 1), margin), Ink::faint);
    for (std::size_t column = first; column < end; ++column)
      write_glyph(out, glyph_of(view.cell(row, column)), width);
    out << '\n';
  }
}

}  // namespace

void write_laser_view(Output& out, const LaserView& view) {
  std::size_t width = std::max<std::size_t>(3, std::to_string(view.end_column).size() + 1);
  bool is_conflict = false;
  for (std::size_t row = view.first_row; row < view.end_row; ++row) {
    for (std::size_t column = view.first_column; column < view.end_column; ++column) {
      const LaserView::Cell cell = view.cell(row, column);
      width = std::max(width, glyph_of(cell).symbol.width());
      is_conflict = is_conflict || !cell.marks.empty();
    }
  }
  const std::size_t margin = std::to_string(view.end_row).size() + 3;
  const std::size_t in_a_block = std::max<std::size_t>(
      1, (out.style().width - std::min(out.style().width, margin + 1)) / width);
  for (std::size_t first = view.first_column; first < view.end_column; first += in_a_block)
    write_block(out << (first == view.first_column ? "" : "\n"), view, first,
                std::min(view.end_column, first + in_a_block), margin, width);
  out.show(
      is_conflict
          ? "  ◆ shooter   ◆1 shooter in [1]   [1] cell in [1]   ─ │ the beams that these speak of"
          : "  ═ ║ shooters   ─ │ beams",
      Ink::faint)
      << '\n';
  if (const std::string note = view.cut_note(); !note.empty())
    (out << "  ").show(note, Ink::faint) << '\n';
}

}  // namespace tsat::report
