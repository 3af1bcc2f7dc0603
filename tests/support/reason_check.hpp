#pragma once

#include "tests/support/valued_program.hpp"

namespace tsat::test {

/// Checks the JSON of a conflict or, with a `goal`, of a reason: that its constraints are enough
/// and minimal, and that its steps replay, or its sum adds up, in the declared variables' terms.
void check_reason(const ValuedProgram& program, const json& reason,
                  const Expression* goal = nullptr);

}  // namespace tsat::test
