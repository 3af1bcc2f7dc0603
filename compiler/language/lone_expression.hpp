// Expressions that stand alone, among a program's top-level names.
#pragma once

#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// A name that is not declared, and is like none that is, gets `undeclared_hint`.
Value evaluate_lone_expression(const Program& program, Circuit& circuit, const Source& source,
                               SizeLimit limit, Control& control, std::string_view undeclared_hint);

Term evaluate_formula(const Program& program, Circuit& circuit, const Source& source,
                      Control& control);

/// If the whole text is a name that lacks its backticks, as in `!Wi-Fi`, it throws an error that
/// says so.
void check_for_bare_name(const Names& names, const Source& source);

/// The literal that `text` spells, such as `!seat[ann, 2]`. Errors are reported under `name`.
Literal parse_literal(const Program& program, std::string name, std::string text);
/// The same for a variable, such as `start["dig"]`.
Declared parse_variable(const Program& program, std::string name, std::string text);

/// A formula that a question is about.
struct Goal {
  std::optional<Literal> literal;  ///< if it is just that
  std::string text{};
  Formula denial{};  ///< one constraint, over the program's user variables
};

Goal goal_of(const Program& program, Literal literal);
Goal parse_goal(const Program& program, std::string name, std::string text, Control& control);

}  // namespace tsat::compiler
