#include "runtime/goals/strategy.hpp"
#include "runtime/questions/checker.hpp"

namespace tsat::runtime {

Referee::Referee(const Formula& formula, const Objective& objective)
    : propagator_(formula), meter_(objective) {
  propagator_.assert_facts();
}

bool Referee::offer(Assignment values) {
  // Values that come without their helpers take longer to check.
  if (!satisfies(propagator_.formula(), values)) {
    const TrailIndex start = propagator_.now();
    const bool holds = assume_values(propagator_, values, propagator_.formula().user_variables());
    propagator_.backtrack(start);
    if (!holds) return false;
  }
  if (const Int128 cost = meter_.read(values); cost <= standing.cost)
    standing = {std::move(values), cost, standing.bound};
  return true;
}

}  // namespace tsat::runtime
