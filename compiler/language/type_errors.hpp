#pragma once

#include "compiler/language/value.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// "a string ("abc")", "a formula".
std::string described(const Value& value);
/// Throws if the value is a number that JSON data has, but the language cannot hold.
void reject_odd_number(const Value& value);
/// "expected an integer, found a string ("abc")".
[[noreturn]] void wrong_type(std::string_view wanted, const Value& found, std::string hint = {});

}  // namespace tsat::compiler
