#include "runtime/excerpt.hpp"

namespace tsat::runtime {

Formula subformula(const Formula& formula, std::span<const ConstraintId> chosen) {
  Formula part = formula.without_constraints();
  part.reserve_pairs(chosen.size());
  for (const ConstraintId id : chosen) part.copy_constraint(formula, id);
  return part;
}

Formula subformula(const Formula& formula, const PartialAssignment& fixed) {
  Formula rest = formula.without_constraints();
  std::vector<Literal> shorter;
  for (const ConstraintId id : all_constraints(formula)) {
    formula.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (fixed.shorten(clause, shorter)) rest.add_clause(shorter);
    });
    rest.inequalities().copy(formula.inequalities(), id, id);
    rest.end_constraint();
  }
  PartialAssignment facts = fixed;
  for (const Definition& ladder : formula.definitions()) {  // its tightest bounds say the others
    for (std::size_t p = 1; ladder.kind == Definition::Kind::ladder && p < ladder.count; ++p) {
      if (fixed.is_true(ladder.bit(p))) facts.open(ladder.bit(p - 1).variable());
      if (fixed.is_true(~ladder.bit(p - 1))) facts.open(ladder.bit(p).variable());
    }
  }
  facts.for_each([&](Literal literal) { rest.add_pair(literal, literal); });
  rest.end_constraint();
  return rest;
}

Excerpt Excerpter::take(Constraints constraints) {
  Excerpt excerpt;
  Formula& part = excerpt.formula;
  part.reserve_pairs(constraints.size());
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    constexpr std::size_t lead = 24;
    if (i + lead < constraints.size()) prefetch(formula_.pairs(constraints[i + lead]).data());
    part.copy_constraint(formula_, constraints[i]);
  }
  excerpt.constraints = std::move(constraints);

  const auto localise = [&](Literal literal) {
    const Variable local = local_[index(literal.variable())];
    return literal.on(local != none<Variable> ? local : adopt(literal.variable(), excerpt));
  };
  // Whether a variable is new cannot be predicted, so the processor does not look ahead by itself.
  part.rename_from(ConstraintId{0}, localise,
                   [&](Literal later) { prefetch(&local_[index(later.variable())]); });
  for (std::size_t d = 0; d < needed_.size(); ++d) {  // a definition may need more
    part.copy_definition(formula_, needed_[d]);
    part.rename_from(id_at<DefinitionId>(d), localise);
  }
  part.seal();
  for (const Variable variable : excerpt.variables) local_[index(variable)] = none<Variable>;
  for (const Variable variable : helpers_) local_[index(variable)] = none<Variable>;
  helpers_.clear();
  needed_.clear();
  return excerpt;
}

// The variables of one definition come together, and stay side by side.
Variable Excerpter::adopt(Variable variable, Excerpt& excerpt) {
  std::size_t first = index(variable);
  std::size_t count = 1;
  if (!definition_of_.empty() && definition_of_[first] != none<DefinitionId>) {
    const Definition& definition = formula_.definition(needed_.emplace_back(definition_of_[first]));
    first = index(definition.first);
    count = definition.count;
  }
  const bool is_helper = formula_.is_helper(Literal(variable));
  for (std::size_t v = first; v < first + count; ++v) {
    local_[v] =
        is_helper ? excerpt.formula.add_helper().variable() : excerpt.formula.add_variables(1);
    (is_helper ? helpers_ : excerpt.variables).push_back(id_at<Variable>(v));
  }
  return local_[index(variable)];
}

}  // namespace tsat::runtime
