#pragma once

#include <random>

#include "runtime/assignment.hpp"
#include "runtime/goals/grid.hpp"

namespace tsat::runtime {

/// The same numbers on every platform, which the standard's distributions do not give.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}
  /// From 0 up to 1.
  double fraction() { return static_cast<double>(engine_() - 1) / std::minstd_rand::max(); }
  std::size_t below(std::size_t bound) { return engine_() % bound; }

 private:
  std::minstd_rand engine_;
};

/// Chooses parts of a solution to free. A rota is mended by a few people's rows, or by a few days'
/// columns, so the parts follow the arrays' dimensions. It learns which shapes pay, and how large
/// each can be.
class NeighbourhoodPicker {
 public:
  NeighbourhoodPicker(std::span<const Grid> grids, Dice& dice);

  /// The literals of a solution that lie outside the next part.
  std::vector<Literal> kept_of(const Assignment& solution);
  /// How the search of that part went.
  void learn(bool saw_all, bool has_gained);

 private:
  /// Takes some indices of an axis.
  struct Cut {
    Grid::Dimension dimension;
    bool is_stretch;  ///< they follow each other
  };
  struct Shape {
    std::vector<Cut> cuts;  ///< with none, it takes cells at random
    double share = 0;       ///< of the cells
    double luck = 1;        ///< of late
  };
  using Indices = std::vector<bool>;

  void add_shape(std::vector<Cut> cuts);
  std::size_t choose_shape();
  Indices choose_indices(const Cut& cut, double share);
  static bool is_free(const Grid& grid, std::size_t cell, const Shape& shape,
                      std::span<const Indices> freed);

  std::span<const Grid> grids_;
  Dice& dice_;
  std::vector<Shape> shapes_;
  std::size_t chosen_ = 0;
};

}  // namespace tsat::runtime
