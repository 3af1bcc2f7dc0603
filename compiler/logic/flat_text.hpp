#pragma once

#include "compiler/clause_text.hpp"

namespace tsat::compiler {

/// Sets `origin.flat` to a formula as a statement of its own, with every loop value and constant
/// filled in. Parts that are shared or deep get a `let`, so the text stays linear in the gates and
/// within the nesting limit.
void spell_flat(const Circuit& circuit, const Names& names, Term formula, const Framing& framing,
                Origin& origin);
void spell_flat(const Circuit& circuit, const Names& names, const Linear& sum,
                const Framing& framing, Origin& origin);

}  // namespace tsat::compiler
