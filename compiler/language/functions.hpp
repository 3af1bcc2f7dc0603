#pragma once

#include <span>
#include <string_view>

#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"

namespace tsat::compiler {

/// A built-in function. To add one, add a row to the table in functions.cpp.
struct Function {
  std::string_view name;
  // Just one of these is set. They throw an `UnplacedError` at what they cannot take.
  Value (*of_formulas)(std::span<Term> members, Circuit& circuit) = nullptr;
  /// Its result for some members may stand in for them among the rest.
  Value (*of_constants)(std::span<const Value> members) = nullptr;
  Value (*of_one)(const Value& argument, const Names& names) = nullptr;
};

std::span<const Function> functions();

}  // namespace tsat::compiler
