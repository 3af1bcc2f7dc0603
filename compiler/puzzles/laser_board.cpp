#include "compiler/puzzles/laser_board.hpp"

#include <fmt/format.h>

namespace tsat::compiler {
namespace {

// In this order, flipping the low bit turns round, and the high bit is the axis.
enum Direction : std::uint8_t { right, left, down, up };

}  // namespace

LaserBoard::LaserBoard(SourcePtr source, grammar::LaserGrid grid, Control& control)
    : source_(std::move(source)),
      grid_(std::move(grid)),
      crossing_(2 * rows() * columns(), none<RayId>) {
  for (std::size_t r = 0; r < rows(); ++r) {
    const std::string_view cells = row(r);
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (!is_shooter(cells[c])) continue;
      crossing_[2 * (r * columns() + c)] = id_at<RayId>(4 * shooters_.size());
      shooters_.push_back(static_cast<std::uint32_t>(r * columns() + c));
    }
  }
  facing_.assign(4 * shooters_.size(), none<RayId>);
  for (std::size_t ray = 0; ray < facing_.size(); ++ray) {
    control.tick();
    if (facing_[ray] == none<RayId>) trace(id_at<RayId>(ray));
  }
}

void LaserBoard::trace(RayId ray) {
  const char* const text = source_->text().data();
  const std::uint32_t start = shooters_[index(ray) / 4];
  std::size_t r = start / grid_.columns;
  std::size_t c = start % grid_.columns;
  for (unsigned direction = index(ray) % 4;;) {
    // Stepping off the top or the left wraps round to a huge number.
    (direction < down ? c : r) += direction % 2 == 0 ? 1 : SIZE_MAX;
    if (r >= rows() || c >= columns()) return;
    RayId* const crossing = &crossing_[2 * (r * columns() + c)];
    const auto reflect = [&](unsigned turn) {
      const bool on_left = direction == right || (direction ^ turn) == left;
      crossing[on_left ? 0 : 1] = ray;
      direction ^= turn;
    };
    switch (text[grid_.rows[r] + c]) {
      case '.': crossing[direction / 2] = ray; break;
      case '\\': reflect(2); break;
      case '/': reflect(3); break;
      case '#': return;
      default:
        facing_[index(ray)] = RayId{index(*crossing) + (direction ^ 1U)};
        facing_[index(facing_[index(ray)])] = ray;
        return;
    }
  }
}

BeamId LaserBoard::victim(BeamId beam) const {
  const std::size_t ray = std::size_t{2} * index(beam);
  return beam_with(std::min(facing_[ray], facing_[ray + 1]));
}

std::string LaserBoard::name(std::size_t cell) const {
  return fmt::format("r{}c{}", cell / columns() + 1, cell % columns() + 1);
}

}  // namespace tsat::compiler
