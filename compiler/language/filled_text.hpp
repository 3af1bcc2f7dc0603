#pragma once

#include "compiler/language/evaluator.hpp"

namespace tsat::compiler {

/// An expression as it was written, but with the values of the evaluator's present pass in place of
/// their names: `use["web"] -> use["tls"]`.
std::string filled_text(Evaluator& evaluator, const Program& program, const Node& expression);

}  // namespace tsat::compiler
