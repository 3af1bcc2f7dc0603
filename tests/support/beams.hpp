// A beam tracer that shares nothing with the laser front end.
#pragma once

#include <string>
#include <vector>

namespace tsat::test {

using Grid = std::vector<std::string>;

/// Whether, with the shooters as they stand, none is hit and every empty cell is lit.
bool beams_are_sound(const Grid& grid);

/// Checks the grids in a contest output against its input, and returns which cases it calls
/// possible.
std::vector<bool> check_laser_output(const std::string& input, const std::string& output);

}  // namespace tsat::test
