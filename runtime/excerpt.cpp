#include "runtime/excerpt.hpp"

namespace tsat::runtime {

Formula subformula(const Formula& formula, std::span<const ConstraintId> chosen) {
  Formula part = formula.without_constraints();
  part.reserve_pairs(chosen.size());
  for (const ConstraintId id : chosen) part.copy_constraint(formula, id);
  return part;
}

Excerpt Excerpter::take(Constraints constraints) {
  Excerpt excerpt;
  Formula& part = excerpt.formula;
  part.reserve_pairs(constraints.size());
  for (const ConstraintId id : constraints) part.copy_constraint(formula_, id);
  excerpt.constraints = std::move(constraints);

  Buffer<Variable> helpers;
  part.rename_from(ConstraintId{0}, [&](Literal literal) {
    Variable& local = local_[index(literal.variable())];
    if (local == none<Variable>) {
      const bool helper = formula_.is_helper(literal);
      local = helper ? part.add_helper().variable() : part.add_variables(1);
      (helper ? helpers : excerpt.variables).push_back(literal.variable());
    }
    return literal.on(local);
  });
  part.seal();
  for (const Variable variable : excerpt.variables) local_[index(variable)] = none<Variable>;
  for (const Variable variable : helpers) local_[index(variable)] = none<Variable>;
  return excerpt;
}

}  // namespace tsat::runtime
