// The optimiser's strategies. Each looks among the solutions that keep some fixed literals.
#pragma once

#include "runtime/goals/grid.hpp"
#include "runtime/goals/strategy.hpp"

namespace tsat::runtime {

/// What the strategies share. It outlives them.
struct Problem {
  const Formula& formula;
  const Objective& objective;
  const Costs& costs;
  std::span<const Grid> grids;
};

/// Raises the bound by one core at a time. It suits many costs of which few must be paid.
std::unique_ptr<Strategy> search_cores(const Problem& problem, PartialAssignment fixed);

/// Asks for a solution below the best, again and again. It suits a few wide integers.
std::unique_ptr<Strategy> search_downwards(const Problem& problem, PartialAssignment fixed);

/// Branches and cuts on the linear form of the problem. It suits budgets and whatever else counts.
std::unique_ptr<Strategy> search_linearly(const Problem& problem, PartialAssignment fixed);

/// Whether a search keeps to the best solution, or wanders among some that are a little worse.
enum class Temper : std::uint8_t { steady, restless };

/// Frees a part of a solution at a time, and searches that. It proves nothing.
std::unique_ptr<Strategy> search_neighbourhoods(const Problem& problem, Temper temper);

/// Whether the costs have more stairs than cores could climb one by one.
bool are_wide(const Costs& costs);

}  // namespace tsat::runtime
