#pragma once

#include "compiler/logic/comparator.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// What operators and functions need, beside their operands, to make formulas of variables.
struct Workshop {
  Circuit& circuit;
  const Names& names;
  SizeLimit limit;
  Control& control;

  Comparator comparator() const { return {circuit, names, control}; }
};

}  // namespace tsat::compiler
