// What `+`, `-`, `*`, `/` and `%` do to values. Each throws an `UnplacedError` at what it cannot
// take.
#pragma once

#include "compiler/language/type_errors.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {

using grammar::Operator;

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

/// Whether it is an integer, constant or not.
bool is_numeric(const Value& value);
/// Adds an integer or a formula, which counts 0 or 1.
void add_to(Linear& sum, std::int64_t coefficient, const Value& summand);
Linear as_linear(const Value& number);
/// An integer, if it is constant.
Value value_of(Linear sum);

/// `+` or `-`. `+` also joins two lists or two strings.
Value add(Operator op, const Value& a, const Value& b, const SizeLimit& limit);
/// `*`, `/` or `%`.
Value multiply(Operator op, const Value& a, const Value& b);
Value negate(const Value& operand);

}  // namespace tsat::compiler
