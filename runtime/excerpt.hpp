#pragma once

#include <span>

#include "runtime/partial_assignment.hpp"

namespace tsat::runtime {

/// Some constraints of a formula as a formula of their own, renumbered in the order given, with the
/// definitions that they depend on. Work on
/// it costs in proportion to its size, and runs along memory if the constraints follow a path.
struct Excerpt {
  Formula formula;
  Constraints constraints;     ///< the original of each constraint
  Buffer<Variable> variables;  ///< the original of each user variable

  Literal original(Literal literal) const {
    return literal.on(variables[index(literal.variable())]);
  }
  ConstraintId original(ConstraintId id) const {
    return id == background ? id : constraints[index(id)];
  }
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
      : formula_(formula),
        local_(formula.variables(), none<Variable>),
        definition_of_(definitions_by_variable(formula)) {}

  /// From now on, the bits of integers and choices are taken as plain booleans.
  void leave_out_domains() {
    if (!definition_of_.empty())
      std::fill_n(definition_of_.begin(), formula_.user_variables(), none<DefinitionId>);
  }
  Excerpt take(Constraints constraints);

 private:
  Variable adopt(Variable variable, Excerpt& excerpt);

  const Formula& formula_;
  Buffer<Variable> local_;  // all `none` between calls
  Buffer<DefinitionId> definition_of_;
  Buffer<Variable> helpers_;          // that the excerpt has so far
  std::vector<DefinitionId> needed_;  // and its definitions
};

/// What is left of each constraint once some literals hold, and then those as one more.
Formula subformula(const Formula& formula, const PartialAssignment& fixed);

/// The chosen constraints over the same variables, with the same helpers.
Formula subformula(const Formula& formula, std::span<const ConstraintId> chosen);

}  // namespace tsat::runtime
