#pragma once

#include "compiler/language/value.hpp"
#include "compiler/logic/circuit.hpp"
#include "compiler/unplaced_error.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {

// What the operators do to values. Each throws an `UnplacedError` rather than be silently false.

using grammar::Operator;

/// "expected an integer, found a string ("abc")".
[[noreturn]] void wrong_type(std::string_view wanted, const Value& found, std::string hint = {});
[[noreturn]] void arithmetic_failed(Operator op, std::int64_t a, std::int64_t b);

/// Division rounds down.
inline std::int64_t calculate(Operator op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  bool failed = false;
  if (op == Operator::plus) {
    failed = __builtin_add_overflow(a, b, &result);
  } else if (op == Operator::minus) {
    failed = __builtin_sub_overflow(a, b, &result);
  } else if (op == Operator::times) {
    failed = __builtin_mul_overflow(a, b, &result);
  } else if (b == 0 || b == -1) {
    failed = b == 0 || (op == Operator::divide && __builtin_sub_overflow(0, a, &result));
  } else {
    const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
    result = op == Operator::divide ? a / b - (rounded_up ? 1 : 0) : a % b + (rounded_up ? b : 0);
  }
  if (failed) arithmetic_failed(op, a, b);
  return result;
}

template <typename Ordered>
bool stands_in_order(Operator op, const Ordered& a, const Ordered& b) {
  switch (op) {
    case Operator::equal: return a == b;
    case Operator::unequal: return a != b;
    case Operator::less: return a < b;
    case Operator::at_most: return a <= b;
    case Operator::greater: return a > b;
    default: return a >= b;
  }
}

/// `+` or `-`. `+` also joins two lists or two strings.
Value add(Operator op, const Value& a, const Value& b, const SizeLimit& limit);
Value join_strings(std::string_view front, std::string_view back, const SizeLimit& limit);

/// The six comparisons, and `in`.
Term compare(Operator op, const Value& a, const Value& b, Circuit& circuit);

}  // namespace tsat::compiler
