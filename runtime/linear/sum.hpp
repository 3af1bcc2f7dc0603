#pragma once

#include "runtime/linear/certificate.hpp"

namespace tsat::runtime {

/// In a sum that `why` gives, what stands for the opposite of the goal.
constexpr ConstraintId supposition{UINT32_MAX - 2};

/// A conflict that adds up. Take each part so many times: every term cancels, and what is left says
/// that 0 is at least `short_by`.
struct Sum {
  enum class TermId : std::uint32_t {};

  /// A `Quantity` that owns its literals.
  struct Term {
    Quantity::Kind kind;
    std::vector<Literal> literals;
  };

  /// The terms add up to at least `at_least`. That follows from one constraint, from the exclusions
  /// together, or else from logic.
  struct Part {
    Source source;
    ConstraintId by;
    std::int64_t times;
    std::vector<std::pair<TermId, std::int64_t>> terms;
    std::int64_t at_least;
    std::vector<Exclusion> exclusions{};
    std::int64_t unit = 1;  ///< what the constraint's numbers were divided by
  };

  std::vector<Term> terms;
  std::vector<Part> parts;
  std::int64_t short_by = 0;

  const Term& term(TermId id) const { return terms[index(id)]; }

  /// Puts `supposition` in the place of a constraint.
  void suppose(ConstraintId denial);
  /// Passes each literal and constraint through `rename`.
  template <typename Rename>
  void rename(Rename rename) {
    for (Term& each : terms) {
      for (Literal& literal : each.literals) literal = rename(literal);
    }
    for (Part& part : parts) {
      part.by = rename(part.by);
      for (Exclusion& pair : part.exclusions)
        pair = {rename(pair.first), rename(pair.second), rename(pair.by)};
    }
  }
};

/// A certificate that rests on no assumptions, in the terms and the units that the constraints were
/// written in. There is none if its totals leave 64 bits.
std::optional<Sum> sum_of(const Relaxation& relaxation, const Certificate& certificate);

}  // namespace tsat::runtime
