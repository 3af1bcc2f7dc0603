#pragma once

#include <array>
#include <string>
#include <vector>

#include "compiler/core_types.hpp"
#include "grammar/laser.hpp"

namespace tsat::compiler {

enum class Axis : std::uint8_t { horizontal, vertical };

/// One shooter turned one way, with all that it lights. Shooters count in reading order.
enum class BeamId : std::uint32_t {};

constexpr BeamId beam_of(std::size_t shooter, Axis axis) {
  return id_at<BeamId>(2 * shooter + index(axis));
}
constexpr std::size_t shooter_of(BeamId beam) { return index(beam) / 2; }
constexpr Axis axis_of(BeamId beam) { return id_at<Axis>(index(beam) % 2); }

/// A laser grid with every possible beam traced. Cells count row by row.
///
/// Light runs the same way in both directions, so the cells fall into separate paths, and each path
/// has at most a shooter at either end. Tracing is thus linear, and so is what is stored.
class LaserBoard {
 public:
  LaserBoard(SourcePtr source, grammar::LaserGrid grid, Control& control);

  const Source& source() const { return *source_; }
  std::size_t rows() const { return grid_.rows.size(); }
  std::size_t columns() const { return grid_.columns; }
  std::string_view row(std::size_t r) const {
    return source_->text().substr(grid_.rows[r], columns());
  }
  Offset offset(std::size_t cell) const {
    return static_cast<Offset>(grid_.rows[cell / columns()] + cell % columns());
  }
  /// `r2c3`, counted from 1.
  std::string name(std::size_t cell) const;

  /// The cell of each shooter.
  std::span<const std::uint32_t> shooters() const { return shooters_; }
  /// A shooter that the beam would hit, which may be its own, or `none`.
  BeamId victim(BeamId beam) const;
  /// The beams that pass through an empty cell along an axis: none, one, or two that face each
  /// other. For a mirror, the horizontal axis stands for its left face and the vertical one for its
  /// right.
  std::array<BeamId, 2> beams_through(std::size_t cell, Axis axis) const {
    const RayId ray = crossing_[2 * cell + index(axis)];
    if (ray == none<RayId>) return {none<BeamId>, none<BeamId>};
    return {beam_with(ray), beam_with(facing_[index(ray)])};
  }

  /// The variable of the first shooter. Each is true when its shooter is vertical.
  Variable first_variable{};
  Literal literal(BeamId beam) const {
    return Literal(id_at<Variable>(index(first_variable) + shooter_of(beam)),
                   axis_of(beam) == Axis::horizontal);
  }

  static constexpr bool is_shooter(char cell) { return cell == '-' || cell == '|'; }

 private:
  /// Half of a beam: four times its shooter, plus its direction.
  enum class RayId : std::uint32_t {};

  static BeamId beam_with(RayId ray) {
    return ray == none<RayId> ? none<BeamId> : BeamId{index(ray) / 2};
  }
  void trace(RayId ray);

  SourcePtr source_;
  grammar::LaserGrid grid_;
  Buffer<std::uint32_t> shooters_;
  Buffer<RayId>
      crossing_;          // for each cell and axis, a ray that passes; for a shooter, its own first
  Buffer<RayId> facing_;  // for each ray, the one that comes the other way
};

}  // namespace tsat::compiler
