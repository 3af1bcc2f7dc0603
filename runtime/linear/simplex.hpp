#pragma once

#include <memory>

#include "runtime/linear/relaxation.hpp"

class ClpSimplex;

namespace tsat::runtime {

struct Bounds {
  std::int64_t least;
  std::int64_t greatest;
};

/// The dual simplex method on some rows of a relaxation, in floating point. What it finds is only a
/// proposal. Each solve starts from the last one's basis.
class Simplex {
 public:
  enum class Outcome : std::uint8_t { feasible, infeasible, unfinished };

  /// The columns still need their bounds.
  Simplex(const Relaxation& relaxation, Control& control);
  ~Simplex();

  /// They take the next places, and are on.
  void add_rows(std::span<const RowId> ids);
  std::span<const RowId> rows() const { return rows_; }
  void switch_row(std::size_t place, bool on);
  void set_bounds(ColumnId column, Bounds bounds);

  /// Takes the work that it does out of `budget`, in units of about one look at a number.
  Outcome solve(std::size_t& budget);
  /// By column, after `feasible`.
  std::span<const double> point() const;
  /// After `infeasible`: for each place, how many times its row counts towards a contradiction.
  std::vector<double> multipliers() const;

 private:
  double scaled_bound(std::size_t place) const;

  const Relaxation& relaxation_;
  Control& control_;
  std::unique_ptr<ClpSimplex> clp_;
  std::vector<RowId> rows_;
  std::vector<double> scales_;  // by place
};

}  // namespace tsat::runtime
