#pragma once

#include <map>

#include "runtime/linear/certificate.hpp"

namespace tsat::runtime {

/// Looks for a shortage among some of a formula's constraints, by solving their relaxation. It
/// starts with what they count, and takes up other rows only when its point breaks them.
class LinearEngine {
 public:
  enum class Outcome : std::uint8_t {
    refuted,     ///< there is a certificate
    open,        ///< counting cannot rule out a solution
    unfinished,  ///< with more budget it goes on from here
  };

  /// All the constraints start enabled.
  LinearEngine(const Formula& formula, Control& control);

  const Relaxation& relaxation() const { return relaxation_; }
  std::span<const RowId> rows_of(ConstraintId id) const { return rows_of_[index(id)]; }
  void enable(ConstraintId id, bool on);
  /// Replaces the earlier assumptions.
  void assume(std::span<const Literal> literals);

  /// Takes the work that it does out of `budget`, in units of about one look at a number.
  Outcome solve(std::size_t& budget);

  /// After `refuted`.
  const Certificate& certificate() const { return certificate_; }
  /// The constraints that the certificate rests on, in order.
  Constraints blamed() const;
  /// After `open`: values near the point, which satisfy the background and perhaps all else.
  Assignment rounded_point() const { return relaxation_.rounded(simplex_.point()); }
  /// The same as the user's literals, or none if there is nothing to count.
  std::vector<Literal> guess() const;
  /// After `open`: the bit that is nearest to true without being so, if any is a fraction.
  std::optional<Literal> likeliest_fraction() const;

 private:
  bool is_on(RowId id) const { return owners_off_[index(id)] == 0; }
  bool is_bound(RowId id) const { return relaxation_.entries_of(id).size() == 1; }
  void narrow(ColumnId column, Bounds bounds);
  void assume_bit(Literal literal);
  void assume_bound(const Definition& ladder, Literal bound);
  void update_bounds(ColumnId column);
  RowId row_behind(ColumnId column, bool is_upper) const;
  void load(std::span<const RowId> ids);
  std::vector<RowId> first_rows() const;
  std::vector<RowId> broken_rows() const;
  bool find_certificate();

  const Formula& formula_;
  Relaxation relaxation_;
  Simplex simplex_;
  Adjacency<RowId> rows_of_;  // by constraint
  Adjacency<RowId>
      bounds_of_;  // by column: the rows on it alone, which the simplex takes as bounds
  IdSet<ConstraintId> off_;
  Buffer<std::uint32_t> owners_off_;  // by row
  Buffer<std::uint32_t> places_;      // by row, in the simplex
  std::vector<Bounds> bounds_;
  std::map<ColumnId, Bounds> assumed_;
  Certificate certificate_;
};

}  // namespace tsat::runtime
