#pragma once

#include <set>

#include "report/laser_view.hpp"

namespace tsat::report {

/// The conflict's cycle as SVG, down one column and up another. Each arrow lists, in `data-by`, the
/// numbers of the `shown` constraints that it stands for.
void write_cycle_svg(Output& out, const Explanation& conflict, std::span<const ConstraintId> shown);

void write_laser_section(Output& out, const LaserView& view);

/// What is needed beside what is possible, as two bars.
void write_sum_html(Output& out, const Explanation& conflict);

}  // namespace tsat::report
