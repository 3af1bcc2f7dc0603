#include "runtime/goals/optimiser.hpp"

#include "runtime/dive.hpp"
#include "runtime/excerpt.hpp"
#include "runtime/goals/autarky.hpp"
#include "runtime/goals/tournament.hpp"

namespace tsat::runtime {
namespace {

// No stair is climbed that would cost more than the solution in hand.
Formula narrowed(const Formula& formula, const Costs& costs, Int128 most) {
  Propagator propagator(formula);
  propagator.assert_facts();
  const Costs open(costs, assignment_of(propagator));
  for (const Staircase& summand : open.summands) {
    const auto too_high = std::ranges::partition_point(
        summand, [&](const Stair& stair) { return open.least + stair.height <= most; });
    if (too_high != summand.end()) propagator.deduce({~too_high->literal});
  }
  propagator.propagate();
  return subformula(formula, assignment_of(propagator));
}

// Variables that can all be at their cheapest, whatever the others are, need no search.
PartialAssignment settle_cheap_variables(const Formula& formula, const Costs& costs,
                                         Assignment& solution) {
  Assignment wanted = solution;
  IdSet<Variable> is_costly(formula.variables());
  bool is_contested = false;  // some variable costs either way
  for (const Staircase& summand : costs.summands) {
    for (const auto& [height, literal] : summand) {
      is_contested =
          is_contested || (is_costly.contains(literal.variable()) && wanted.holds(literal));
      is_costly.insert(literal.variable());
      wanted.make_true(~literal);
    }
  }
  Propagator propagator(formula);
  propagator.assert_facts();
  PartialAssignment fixed =
      is_contested ? assignment_of(propagator) : with_autarky(propagator, wanted);
  fixed.for_each([&](Literal literal) { solution.make_true(literal); });
  return fixed;
}

}  // namespace

Standing first_standing(const Objective& objective, const Assignment& solution,
                        std::size_t variables) {
  Meter meter(objective);
  Assignment values(variables, solution, objective.first_gauge);
  const Int128 cost = meter.read(values);
  return {std::move(values), cost, meter.costs().least};
}

Optimum optimise(const Formula& formula, const Objective& objective, const Assignment& solution,
                 std::span<const Grid> grids, Control& control) {
  control.enter(Phase::optimising);
  Optimum optimum{first_standing(objective, solution, formula.variables()), {}};
  Standing& standing = optimum.standing;
  if (control.should_stop()) return optimum;

  Meter meter(objective);
  optimum.narrowed = narrowed(formula, meter.costs(), standing.cost);
  const PartialAssignment fixed =
      settle_cheap_variables(optimum.narrowed, meter.costs(), standing.best);
  standing.cost = meter.read(standing.best);
  standing.bound = Costs(meter.costs(), fixed).least;
  const Problem problem{optimum.narrowed, objective, meter.costs(), grids};
  if (!standing.is_settled()) hold_tournament(problem, fixed, standing, control);
  return optimum;
}

}  // namespace tsat::runtime
