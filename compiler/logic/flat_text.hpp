#pragma once

#include <optional>
#include <string>

#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"
#include "compiler/origin.hpp"

namespace tsat::compiler {

/// Sets `origin.flat` to a formula as a statement of its own, with every loop value and constant
/// filled in. Parts that are shared or deep get a `let`, so the text stays linear in the gates and
/// within the nesting limit.
void spell_flat(const Circuit& circuit, const Names& names, Term formula, Role role,
                Origin& origin);

}  // namespace tsat::compiler
