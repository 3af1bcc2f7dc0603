#include "tests/support/beams.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

// Marks the cells that one ray lights with `*`. False if it hits a shooter.
bool fire(Grid& grid, int row, int column, int down, int across) {
  for (;;) {
    row += down;
    column += across;
    if (row < 0 || row >= std::ssize(grid) || column < 0 || column >= std::ssize(grid[0]))
      return true;
    char& cell = grid[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
    if (cell == '#' || cell == '-' || cell == '|') return cell == '#';
    if (cell == '.') cell = '*';
    if (cell == '\\') std::swap(down, across);
    if (cell == '/') std::tie(down, across) = std::pair(-across, -down);
  }
}

Grid read_rows(std::istream& in, std::size_t rows) {
  Grid grid(rows);
  for (std::string& row : grid) in >> row;
  return grid;
}

}  // namespace

bool beams_are_sound(const Grid& grid) {
  Grid lit = grid;
  for (int row = 0; row < std::ssize(grid); ++row) {
    for (int column = 0; column < std::ssize(grid[0]); ++column) {
      const char cell = grid[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
      const int down = cell == '|' ? 1 : 0;
      const int across = cell == '-' ? 1 : 0;
      if (down != across &&
          !(fire(lit, row, column, down, across) && fire(lit, row, column, -down, -across)))
        return false;
    }
  }
  return std::ranges::none_of(lit, [](const std::string& row) { return has(row, "."); });
}

std::vector<bool> check_laser_output(const std::string& input, const std::string& output) {
  std::istringstream in(input);
  std::istringstream out(output);
  std::size_t cases = 0;
  in >> cases;
  std::vector<bool> possible;
  std::string line;
  for (std::size_t number = 1; number <= cases; ++number) {
    std::size_t rows = 0;
    in >> rows >> line;
    const Grid given = read_rows(in, rows);
    std::getline(out >> std::ws, line);
    possible.push_back(line == "Case #" + std::to_string(number) + ": POSSIBLE");
    if (!possible.back()) {
      REQUIRE(line == "Case #" + std::to_string(number) + ": IMPOSSIBLE");
      continue;
    }
    const Grid turned = read_rows(out, rows);
    for (std::size_t row = 0; row < rows; ++row)
      REQUIRE(replaced(turned[row], "|", "-") == replaced(given[row], "|", "-"));
    REQUIRE(beams_are_sound(turned));
  }
  REQUIRE_FALSE(static_cast<bool>(out >> line));
  return possible;
}

}  // namespace tsat::test
