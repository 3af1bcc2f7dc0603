#pragma once

#include <map>
#include <set>
#include <string>

#include "compiler/puzzles/laser_board.hpp"
#include "report/explanation.hpp"

namespace tsat::report {

/// What to draw of a laser grid: a solution's beams, or those that a conflict speaks of, with its
/// cells and shooters numbered. A large grid is cut to a window.
class LaserView {
 public:
  using Numbers = std::set<std::size_t>;

  struct Cell {
    char tile;  ///< as in the file, but `-` and `|` as turned, and `?` for an undecided shooter
    bool lit_across;      ///< for a mirror, on its left face
    bool lit_down;        ///< for a mirror, on its right face
    Numbers marks{};      ///< of the constraints that name it
    Numbers across_by{};  ///< of those that speak of its beams
    Numbers down_by{};

    /// "1,2", or "1,2,…" for many.
    std::string marks_text() const;
  };

  LaserView(const compiler::LaserBoard& board, const Assignment& solution, std::size_t room);
  LaserView(const compiler::LaserBoard& board, const Explanation& conflict,
            std::span<const ConstraintId> shown, std::size_t room);

  bool is_of_conflict() const { return solution_ == nullptr; }
  Cell cell(std::size_t row, std::size_t column) const;
  /// Says which part is in view, unless all is.
  std::string cut_note() const;

  std::size_t first_row = 0, end_row = 0, first_column = 0, end_column = 0;

 private:
  void frame(std::size_t room);

  const compiler::LaserBoard& board_;
  const Assignment* solution_ = nullptr;
  runtime::IdSet<compiler::BeamId> fired_;
  std::map<std::size_t, Numbers> marks_;  // by cell
  std::map<compiler::BeamId, Numbers> spoken_of_;
};

}  // namespace tsat::report
