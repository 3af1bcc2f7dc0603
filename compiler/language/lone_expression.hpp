#pragma once

#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// Evaluates a source that is one expression, among a program's top-level names. A name that is not
/// declared, and is like none that is, gets `undeclared_hint`.
Value evaluate_lone_expression(const Program& program, Circuit& circuit, const Source& source,
                               SizeLimit limit, Control& control, std::string_view undeclared_hint);

/// The literal that `text` spells, such as `!seat[ann, 2]`. Errors are reported under `name`.
Literal parse_literal(const Program& program, std::string name, std::string text);

}  // namespace tsat::compiler
