#pragma once

#include "report/laser_view.hpp"

namespace tsat::report {

/// Draws a grid with box-drawing beams, under its column numbers and beside its row numbers.
void write_laser_view(Output& out, const LaserView& view);

}  // namespace tsat::report
