#pragma once

#include <span>
#include <string_view>

#include "compiler/language/workshop.hpp"

namespace tsat::compiler {

/// A built-in function. To add one, add a row to the table in functions.cpp.
struct Function {
  std::string_view name;
  // Just one of these three is set, but none for `read`. They throw an `UnplacedError` at what they
  // cannot take.
  Value (*of_formulas)(std::span<Term> members, Circuit& circuit) = nullptr;
  Value (*of_values)(std::span<const Value> members, const Workshop& workshop) = nullptr;
  Value (*of_one)(const Value& argument, const Workshop& workshop) = nullptr;
  /// Its result for some constant members may stand in for them among the rest.
  bool folds = false;
};

std::span<const Function> functions();

}  // namespace tsat::compiler
