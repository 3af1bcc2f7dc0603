#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/html/pictures.hpp"

namespace tsat::report {
namespace {

constexpr std::size_t cell_size = 40;

// Paths are drawn from the cell's centre.
void write_beams(Output& out, const LaserView::Cell& cell) {
  const bool is_mirror = cell.tile == '/' || cell.tile == '\\';
  const int left_face = cell.tile == '/' ? -20 : 20;
  const auto write = [&](const std::string& path, const LaserView::Numbers& by) {
    out << fmt::format(R"(<path class="beam" data-by="{}" d="{}"/>)", fmt::join(by, " "), path);
  };
  if (cell.lit_across)
    write(is_mirror ? fmt::format("M-20 0H0V{}", left_face) : "M-20 0H20", cell.across_by);
  if (cell.lit_down)
    write(is_mirror ? fmt::format("M20 0H0V{}", -left_face) : "M0 -20V20", cell.down_by);
}

std::string_view figure_of(char tile) {
  switch (tile) {
    case '/': return R"(<path class="mirror" d="M-14 14L14 -14"/>)";
    case '\\': return R"(<path class="mirror" d="M-14 -14L14 14"/>)";
    case '-': return R"(<rect class="shooter" x="-13" y="-6" width="26" height="12" rx="4"/>)";
    case '|': return R"(<rect class="shooter" x="-6" y="-13" width="12" height="26" rx="4"/>)";
    case '?': return R"(<path class="shooter" d="M0 -15L15 0L0 15L-15 0Z"/>)";
    default: return "";
  }
}

void write_cell(Output& out, const LaserView::Cell& cell) {
  out << R"(<rect x="-20" y="-20" width="40" height="40" class=")"
      << (cell.tile == '#' ? "wall" : "floor") << "\"/>";
  write_beams(out, cell);
  if (cell.marks.empty()) {
    out << figure_of(cell.tile);
    return;
  }
  out << fmt::format(R"(<g class="mark{}" data-by="{}">)", cell.marks.size() > 1 ? " crowded" : "",
                     fmt::join(cell.marks, " "))
      << (cell.tile == '.' ? R"(<circle r="13"/>)" : R"(<path d="M0 -19L19 0L0 19L-19 0Z"/>)")
      << "<text>" << cell.marks_text() << "</text></g>";
}

}  // namespace

void write_laser_section(Output& out, const LaserView& view) {
  out << "<section class=\"grid\"><h2>The grid</h2>\n<div class=\"scroll\">";
  const auto x_of = [&](std::size_t column) {
    return (column - view.first_column + 1) * cell_size + cell_size / 2;
  };
  const auto y_of = [&](std::size_t row) {
    return (row - view.first_row + 1) * cell_size + cell_size / 2;
  };
  out << fmt::format(
             R"(<svg class="laser" role="img" aria-label="The grid and its beams" viewBox="0 0 {0} {1}" width="{0}" height="{1}">)",
             x_of(view.end_column) - cell_size / 2 + 1, y_of(view.end_row) - cell_size / 2 + 1)
      << '\n';
  for (std::size_t column = view.first_column; column < view.end_column; ++column) {
    out << fmt::format(R"(<text class="axis" x="{}" y="26">c{}</text>)", x_of(column), column + 1);
  }
  for (std::size_t row = view.first_row; row < view.end_row; ++row) {
    out << fmt::format(R"(<text class="axis" x="20" y="{}">r{}</text>)", y_of(row), row + 1);
    for (std::size_t column = view.first_column; column < view.end_column; ++column) {
      write_cell(out << "<g transform=\"translate(" << x_of(column) << ' ' << y_of(row) << ")\">",
                 view.cell(row, column));
      out << "</g>\n";
    }
  }
  out << "</svg></div>\n";
  if (const std::string note = view.cut_note(); !note.empty())
    out << R"(<p class="faint">)" << note << "</p>\n";
  if (view.is_of_conflict()) {
    out << R"(<p class="faint">A circle is a cell that must be lit, and a diamond is a shooter. )"
           "Each has the numbers of the rules that name it. The beams are those that the rules "
           "speak of."
           R"(<span class="hint"> Choose a step to see just its own beams and shooters.</span></p>)"
           "\n";
  }
  out << "</section>\n";
}

}  // namespace tsat::report
