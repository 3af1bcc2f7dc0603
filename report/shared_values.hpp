#pragma once

#include <vector>

#include "compiler/names.hpp"

namespace tsat::report {

/// A variable, and the position of its value.
struct Setting {
  compiler::Declared variable;
  std::size_t position;
};

/// A variable that has lost some values, but has more than one left.
struct Narrowed {
  compiler::Declared variable;
  std::vector<std::size_t>
      positions;  ///< of those, or for an integer of the least and the greatest
};

/// What all solutions share, in the order of declaration.
struct SharedValues {
  runtime::Buffer<Setting> forced;
  std::vector<Narrowed> possible;
};

/// From the literals that all solutions share, which are in order.
SharedValues shared_values(const compiler::Names& names,
                           std::span<const runtime::Literal> literals);

}  // namespace tsat::report
