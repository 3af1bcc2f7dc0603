// Taking a value that depends on a variable case by case.
#pragma once

#include "compiler/language/workshop.hpp"

namespace tsat::compiler {

/// Whether it is a string, constant or not.
bool is_textual(const Value& value);

/// Each constant that a value can be, with when it is.
Cases cases_of(const Value& value, const Workshop& workshop);

/// `container[key]`, where one of them depends on a variable. Every case must be there.
Value look_up(const Value& container, const Value& key, const Workshop& workshop);

/// That a variable has one of some constant values.
Term is_among(Declared variable, const List& values, const Workshop& workshop);

/// One of several expressions, and when it takes some value.
struct Taker {
  std::size_t member;
  Term condition;
};
/// For each value that any of the members can have, those that can.
std::vector<std::pair<Value, std::vector<Taker>>> by_value(std::span<const Cases> members,
                                                           const Workshop& workshop);

}  // namespace tsat::compiler
