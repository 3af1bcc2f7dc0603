#pragma once

#include <span>

#include "runtime/formula.hpp"

namespace tsat::runtime {

/// Some constraints of a formula as a formula of their own, renumbered in the order given. Work on
/// it costs in proportion to its size, and runs along memory if the constraints follow a path.
struct Excerpt {
  Formula formula;
  Constraints constraints;     ///< the original of each constraint
  Buffer<Variable> variables;  ///< the original of each user variable

  Literal original(Literal literal) const {
    return literal.on(variables[index(literal.variable())]);
  }
  ConstraintId original(ConstraintId id) const { return constraints[index(id)]; }
  Constraints originals(Constraints ids) const {
    for (ConstraintId& id : ids) id = original(id);
    return ids;
  }
  /// The excerpt's own name for a literal that occurs in it.
  Literal local(Literal literal) const {
    const auto place = std::ranges::find(variables, literal.variable()) - variables.begin();
    return literal.on(id_at<Variable>(static_cast<std::size_t>(place)));
  }
};

/// Takes excerpts of one formula, each in time linear in the excerpt.
class Excerpter {
 public:
  explicit Excerpter(const Formula& formula)
      : formula_(formula), local_(formula.variables(), none<Variable>) {}

  Excerpt take(Constraints constraints);

 private:
  const Formula& formula_;
  Buffer<Variable> local_;  // all `none` between calls
};

/// The chosen constraints over the same variables, with the same helpers.
Formula subformula(const Formula& formula, std::span<const ConstraintId> chosen);

}  // namespace tsat::runtime
