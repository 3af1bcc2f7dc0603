#pragma once

#include "runtime/goals/branch_and_cut.hpp"
#include "runtime/goals/strategies.hpp"
#include "runtime/linear/relaxation.hpp"

namespace tsat::runtime {

/// A problem as an integer program. That may lack what some constraints say, and takes in their
/// clauses once one of its points breaks them.
class LinearModel {
 public:
  /// Floating point is trusted with a bound only if no summand can vary by more than this. Cbc
  /// has been seen to lose optima at ten times that.
  static constexpr double largest_trusted = 1e7;

  explicit LinearModel(const Problem& problem)
      : problem_(problem), verbatim_(problem.formula.constraints()) {}

  /// False once a constraint has been broken that has too many clauses to take in.
  bool is_usable() const { return is_usable_; }

  /// Whether the last `prove` came to its end, so that another would find no more.
  bool is_exhausted() const { return is_exhausted_; }

  /// Whether the last `prove` got as far as branching.
  bool has_branched() const { return basis_.is_optimal; }

  /// As `Strategy::take_turn`, among the solutions that keep `fixed`, which is the same each time.
  Int128 prove(const PartialAssignment& fixed, Referee& referee, Effort& effort);
  /// A quick look for values that are no worse than `current` by a somewhat different objective.
  /// They are only a proposal.
  std::optional<Assignment> explore(const PartialAssignment& fixed,
                                    std::span<const Objective::Term> terms,
                                    const Assignment& current, Effort& effort);
  /// Gives a proposal to the referee, and learns from it if it is no solution.
  bool submit(const Assignment& values, Referee& referee, Effort& effort);

 private:
  /// The program over the columns that are not fixed.
  struct Reduction {
    IntegerProgram program;
    std::vector<std::int64_t> least;  ///< by the relaxation's columns
    std::vector<int> places;          ///< in the program, or -1
    Int128 constant = 0;              ///< the cost is this and `unit` times the program's
    Int128 unit = 0;
    double largest = 0;  ///< that any summand can vary by
  };

  Reduction reduce(const PartialAssignment& fixed, std::span<const Objective::Term> terms,
                   Effort& effort);
  void add_columns(const PartialAssignment& fixed, Reduction& reduction) const;
  void add_costs(std::span<const Objective::Term> terms, Reduction& reduction) const;
  void add_row(RowId id, Reduction& reduction) const;
  Proposal solve(const Reduction& reduction, Int128 most, Basis* basis, Effort& effort);
  std::optional<Assignment> values_of(const Proposal& proposal, const Reduction& reduction,
                                      const PartialAssignment& fixed) const;
  void take_in_what_breaks(const Assignment& values, Effort& effort);

  Problem problem_;
  IdSet<ConstraintId> verbatim_;
  std::optional<Relaxation> relaxation_;
  Basis basis_;  // of `prove`
  bool is_usable_ = true;
  bool is_exhausted_ = false;
};

}  // namespace tsat::runtime
