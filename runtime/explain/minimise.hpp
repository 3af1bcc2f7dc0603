#pragma once

#include "runtime/control.hpp"
#include "runtime/explain/rotation.hpp"

namespace tsat::runtime {

/// Constraints that cannot all hold.
struct Core {
  Constraints constraints;
  bool minimal = false;  ///< without any one of them, the rest can
};

/// Shrinks an unsatisfiable formula to a minimal core. When its budget of work runs out, or the
/// control says stop, it returns what it has. `known` is what counting has found of each
/// constraint, if anything.
Core minimise(const Formula& formula, Control& control, Buffer<CoreStatus> known = {});

}  // namespace tsat::runtime
