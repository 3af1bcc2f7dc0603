#pragma once

#include "compiler/language/evaluator.hpp"

namespace tsat::compiler {

/// Gives `origin` the expression as it was written, but with the values of the evaluator's present
/// pass in place of their names: `use["web"] -> use["tls"]`.
void fill_in(Evaluator& evaluator, const Program& program, const Node& expression, Origin& origin);

}  // namespace tsat::compiler
