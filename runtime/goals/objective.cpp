#include "runtime/goals/objective.hpp"

namespace tsat::runtime {
namespace {

// The literal that a constraint is, if it is just that.
std::optional<Literal> lone_literal(const Formula& formula, ConstraintId id) {
  const auto pairs = formula.pairs(id);
  if (formula.clauses(id) != 1 || pairs.empty() || !pairs[0].is_fact() ||
      formula.is_helper(pairs[0].first))
    return std::nullopt;
  return pairs[0].first;
}

}  // namespace

Constraints Objective::broken_in(const Assignment& solution) const {
  Constraints broken;
  for (std::size_t i = 0; i < soft.size(); ++i) {
    if (solution.holds(terms[i].literal)) broken.push_back(soft[i]);
  }
  return broken;
}

Costs::Costs(Int128 constant, std::span<const Objective::Term> terms) {
  Int128 negated_least = -constant;
  for (const auto& [weight, literal, numbers] : terms) {
    Staircase stairs = numbers == nullptr ? Staircase{{weight, literal}}
                                          : staircase_of_integer(weight, literal.variable(),
                                                                 *numbers, negated_least);
    if (!stairs.empty()) summands.push_back(std::move(stairs));
  }
  least = -negated_least;
}

Costs::Costs(const Costs& whole, const PartialAssignment& fixed) : least(whole.least) {
  for (const Staircase& summand : whole.summands) {
    Int128 climbed = 0;
    Staircase rest;
    for (const auto& [height, literal] : summand) {
      if (fixed.is_true(~literal)) break;
      if (fixed.is_true(literal)) {
        climbed = height;
      } else {
        rest.push_back({height - climbed, literal});
      }
    }
    least += climbed;
    if (!rest.empty()) summands.push_back(std::move(rest));
  }
}

Int128 Costs::of(const Assignment& values) const {
  Int128 total = least;
  for (const Staircase& summand : summands) {
    const auto end = std::ranges::partition_point(
        summand, [&](const Stair& stair) { return values.holds(stair.literal); });
    if (end != summand.begin()) total += std::prev(end)->height;
  }
  return total;
}

Formula cap_on(const Objective& objective, Int128 most, Control& control) {
  Formula cap;
  cap.add_variables(objective.gauges.user_variables());
  SizeBudget budget(control);
  ClauseWriter writer(cap, budget);
  Costs costs(objective);
  encode_sum(writer, {}, std::move(costs.summands), most - costs.least);
  if (fits_64_bits(most - objective.constant) &&
      std::ranges::all_of(objective.terms, fits_64_bits, &Objective::Term::weight)) {
    for (const Objective::Term& term : objective.terms)
      cap.inequalities().add(static_cast<std::int64_t>(term.weight), term.quantity());
    cap.inequalities().end({.bound = static_cast<std::int64_t>(most - objective.constant)});
  }
  cap.end_constraint();
  cap.seal();
  return cap;
}

Objective weight_broken(Formula formula, std::span<const SoftConstraint> soft) {
  Objective objective;
  std::size_t variables = objective.first_gauge = formula.user_variables();
  for (const auto [id, weight] : soft) {
    const auto literal = lone_literal(formula, id);
    objective.soft.push_back(id);
    objective.terms.push_back(
        {weight, literal ? ~*literal : Literal(id_at<Variable>(variables++))});
  }
  formula.widen_to(variables);
  objective.gauges = formula.without_constraints();
  std::size_t next = 0;
  for (const ConstraintId id : all_constraints(formula)) {
    if (next == soft.size() || soft[next].id != id) {
      objective.gauges.copy_constraint(formula, id);
    } else if (const Literal excuse = objective.terms[next++].literal;
               index(excuse.variable()) >= objective.first_gauge) {
      objective.gauges.copy_constraint(formula, id, excuse);
    }
  }
  return objective;
}

}  // namespace tsat::runtime
