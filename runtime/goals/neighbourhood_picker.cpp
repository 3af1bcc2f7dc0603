#include "runtime/goals/neighbourhood_picker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <ranges>

namespace tsat::runtime {

NeighbourhoodPicker::NeighbourhoodPicker(std::span<const Grid> grids, Dice& dice)
    : grids_(grids), dice_(dice), shapes_(1) {
  constexpr std::size_t least_to_cut = 3;
  for (const Grid& grid : grids) {
    for (const Grid::Dimension& one : grid.dimensions) {
      if (one.size < least_to_cut) continue;
      add_shape({{one, true}});
      add_shape({{one, false}});
      for (const Grid::Dimension& other : grid.dimensions) {
        if (other.axis != one.axis && other.size >= least_to_cut)
          add_shape({{one, true}, {other, false}});
      }
    }
  }
  constexpr double first_cells = 100;
  double cells = 0;
  for (const Grid& grid : grids) cells += static_cast<double>(grid.cells());
  for (Shape& shape : shapes_) shape.share = first_cells / (2 * first_cells + cells);
}

void NeighbourhoodPicker::add_shape(std::vector<Cut> cuts) {
  constexpr std::size_t most = 24;
  const auto kind = [](const Cut& cut) { return std::pair(cut.dimension.axis, cut.is_stretch); };
  const auto is_same = [&](const Shape& known) {
    return std::ranges::equal(known.cuts, cuts, {}, kind, kind);
  };
  if (shapes_.size() < most && std::ranges::none_of(shapes_, is_same))
    shapes_.push_back({std::move(cuts)});
}

void NeighbourhoodPicker::learn(bool saw_all, bool has_gained) {
  Shape& shape = shapes_[chosen_];
  shape.share = std::min(1.0, shape.share * (saw_all ? 1.1 : 0.8));
  shape.luck = 0.9 * shape.luck + (has_gained ? 0.1 : 0);
}

std::size_t NeighbourhoodPicker::choose_shape() {
  constexpr double least_chance = 0.03;
  double total = 0;
  for (const Shape& shape : shapes_) total += least_chance + shape.luck;
  double left = dice_.fraction() * total;
  for (std::size_t s = 0; s < shapes_.size(); ++s) {
    left -= least_chance + shapes_[s].luck;
    if (left < 0) return s;
  }
  return 0;
}

NeighbourhoodPicker::Indices NeighbourhoodPicker::choose_indices(const Cut& cut, double share) {
  const std::size_t size = cut.dimension.size;
  const std::size_t count = std::clamp<std::size_t>(
      static_cast<std::size_t>(share * static_cast<double>(size) + dice_.fraction()), 1, size);
  Indices freed(size, false);
  if (cut.is_stretch) {
    // Its middle may lie anywhere, so that the ends are freed as often as the rest.
    const std::size_t middle =
        std::clamp(dice_.below(size + 1), count / 2, size - count + count / 2);
    std::fill_n(freed.begin() + static_cast<std::ptrdiff_t>(middle - count / 2), count, true);
    return freed;
  }
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(order[i], order[i + dice_.below(size - i)]);
    freed[order[i]] = true;
  }
  return freed;
}

std::vector<Literal> NeighbourhoodPicker::kept_of(const Assignment& solution) {
  chosen_ = choose_shape();
  const Shape& shape = shapes_[chosen_];
  std::vector<Indices> freed;
  freed.reserve(shape.cuts.size());
  for (const Cut& cut : shape.cuts)
    freed.push_back(
        choose_indices(cut, shape.cuts.size() == 1 ? shape.share : std::sqrt(shape.share)));
  std::vector<Literal> kept;
  for (const Grid& grid : grids_) {
    for (std::size_t cell = 0, cells = grid.cells(); cell < cells; ++cell) {
      if (shape.cuts.empty() ? dice_.fraction() < shape.share : is_free(grid, cell, shape, freed))
        continue;
      for (std::size_t bit = cell * grid.bits; bit < (cell + 1) * grid.bits; ++bit)
        kept.push_back(solution.literal(id_at<Variable>(index(grid.first) + bit)));
    }
  }
  return kept;
}

// An array that has an axis twice is freed along both, and one that lacks it is freed whole.
bool NeighbourhoodPicker::is_free(const Grid& grid, std::size_t cell, const Shape& shape,
                                  std::span<const Indices> freed) {
  for (std::size_t c = 0; c < shape.cuts.size(); ++c) {
    std::optional<bool> is_inside;
    std::size_t rest = cell;
    for (const Grid::Dimension& dimension : std::views::reverse(grid.dimensions)) {
      if (dimension.axis == shape.cuts[c].dimension.axis)
        is_inside = is_inside.value_or(false) || freed[c][rest % dimension.size];
      rest /= dimension.size;
    }
    if (!is_inside.value_or(true)) return false;
  }
  return true;
}

}  // namespace tsat::runtime
