#include "runtime/goals/meter.hpp"

#include <cassert>

#include "runtime/dive.hpp"

namespace tsat::runtime {

Int128 Meter::read(Assignment& solution) {
  if (!gauges_) return costs_.of(solution);
  const std::size_t end = objective_.gauges.user_variables();
  Control unlimited;
  gauges_->backtrack(TrailIndex{0});
  [[maybe_unused]] const bool is_sound =
      gauges_->assert_facts() && assume_values(*gauges_, solution, objective_.first_gauge) &&
      dive(*gauges_, end, unlimited);
  assert(is_sound);
  for (std::size_t v = objective_.first_gauge; v < end; ++v) {
    const Literal gauge(id_at<Variable>(v));
    solution.make_true(gauges_->is_true(gauge) ? gauge : ~gauge);
  }
  return costs_.of(solution);
}

}  // namespace tsat::runtime
