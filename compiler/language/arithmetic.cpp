#include "compiler/language/arithmetic.hpp"

#include <fmt/format.h>

#include <ranges>

#include "compiler/language/lists.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

Value join_strings(std::string_view front, std::string_view back, const SizeLimit& limit) {
  limit.check(front.size(), back.size(), "bytes in a string");
  std::string joined = std::string(front).append(back);
  return make_string(sources::is_ascii(back.substr(0, 1)) ? std::move(joined)
                                                          : sources::to_nfc(joined));
}

// The least result is there in any case, so only the rest needs a summand.
Linear sum_of_cases(const Cases& lookup) {
  const auto result = [](const Cases::Case& each) { return std::get<std::int64_t>(each.value); };
  const auto [least, greatest] = std::ranges::minmax(lookup.cases | std::views::transform(result));
  Linear sum(least);
  for (const Cases::Case& each : lookup.cases) {
    sum.add(within_64_bits(Int128{result(each)} - least), each.condition);
    sum.narrow(least, greatest);
  }
  return sum;
}

[[noreturn]] void cannot_add(Operator op, const Value& a, const Value& b) {
  reject_odd_number(a);
  reject_odd_number(b);
  const unsigned types = type_bit(type_of(a)) | type_bit(type_of(b));
  std::string hint;
  if ((types & type_bit(Type::string)) != 0)
    hint = "to put a value in a string, write \"text {value}\"";
  if ((types & type_bit(Type::formula)) != 0)
    hint = "a formula counts 0 or 1 in `count(a, b)`, in `sum(…)` and as a factor: `1 * a`";
  throw UnplacedError(op == Operator::plus
                          ? fmt::format("cannot add {} and {}", described(a), described(b))
                          : fmt::format("cannot subtract {} from {}", described(b), described(a)),
                      hint);
}

}  // namespace

void arithmetic_failed(Operator op, std::int64_t a, std::int64_t b) {
  const char sign = "?*/%+-"[index(op)];
  const bool by_zero = b == 0 && (op == Operator::divide || op == Operator::remainder);
  throw UnplacedError(fmt::format("{} {} {} {}", a, sign, b,
                                  by_zero ? "divides by zero" : "does not fit in 64 bits"));
}

bool is_numeric(const Value& value) {
  if (const auto* const lookup = std::get_if<CasesPtr>(&value))
    return all_are(**lookup, Type::integer);
  const Type type = type_of(value);
  return type == Type::integer || type == Type::sum || type == Type::integer_variable;
}

void add_to(Linear& sum, std::int64_t coefficient, const Value& summand) {
  if (const auto* const formula = std::get_if<Term>(&summand)) {
    sum.add(coefficient, *formula);
  } else if (const auto* const other = std::get_if<LinearPtr>(&summand)) {
    sum.add(coefficient, **other);
  } else {
    sum.add(coefficient, as_linear(summand));
  }
}

Linear as_linear(const Value& number) {
  if (!is_numeric(number)) wrong_type("an integer", number);
  if (const auto* const constant = std::get_if<std::int64_t>(&number)) return Linear(*constant);
  if (const auto* const variable = std::get_if<Declared>(&number)) return Linear(*variable);
  if (const auto* const lookup = std::get_if<CasesPtr>(&number)) return sum_of_cases(**lookup);
  return *std::get<LinearPtr>(number);
}

Value value_of(Linear sum) {
  if (sum.is_constant()) return sum.constant();
  return std::make_shared<const Linear>(std::move(sum));
}

Value add(Operator op, const Value& a, const Value& b, const SizeLimit& limit) {
  const Type type = type_of(a) == type_of(b) ? type_of(a) : Type::null;
  if (type == Type::integer)
    return calculate(op, std::get<std::int64_t>(a), std::get<std::int64_t>(b));
  if (op == Operator::plus && type == Type::list)
    return join_lists(std::get<ListPtr>(a), std::get<ListPtr>(b), limit);
  if (op == Operator::plus && type == Type::string)
    return join_strings(std::get<TextPtr>(a)->bytes, std::get<TextPtr>(b)->bytes, limit);
  if (!is_numeric(a) || !is_numeric(b)) cannot_add(op, a, b);
  Linear sum = as_linear(a);
  add_to(sum, op == Operator::plus ? 1 : -1, b);
  limit.check(0, sum.summands(), "summands");
  return value_of(std::move(sum));
}

Value multiply(Operator op, const Value& a, const Value& b) {
  const auto* const left = std::get_if<std::int64_t>(&a);
  const auto* const right = std::get_if<std::int64_t>(&b);
  if (left != nullptr && right != nullptr) return calculate(op, *left, *right);
  for (const Value* const factor : {&a, &b}) {
    const bool counts = op == Operator::times && std::holds_alternative<Term>(*factor);
    if (!counts && !is_numeric(*factor)) wrong_type("an integer", *factor);
  }
  if (op != Operator::times) {
    throw UnplacedError(
        fmt::format("`{}` works on constants, not on variables",
                    op == Operator::divide ? '/' : '%'),
        "multiply the other side instead, or look it up: `[k % 7 for k in 0..27][x]`");
  }
  Linear left_sum;
  Linear right_sum;
  add_to(left_sum, 1, a);
  add_to(right_sum, 1, b);
  if (!left_sum.is_constant() && !right_sum.is_constant()) {
    throw UnplacedError("this is a product of two variables",
                        "take one of them case by case: `a & b`, `a -> total == x`, or `for k in … "
                        "{ y == k -> total == k * x }`");
  }
  Linear product;
  if (left_sum.is_constant()) {
    product.add(left_sum.constant(), right_sum);
  } else {
    product.add(right_sum.constant(), left_sum);
  }
  return value_of(std::move(product));
}

Value negate(const Value& operand) {
  if (const auto* const constant = std::get_if<std::int64_t>(&operand))
    return calculate(Operator::minus, 0, *constant);
  if (!is_numeric(operand))
    wrong_type("an integer", operand, has_variables(operand) ? "for \"not\", write `!`" : "");
  Linear opposite;
  add_to(opposite, -1, operand);
  return value_of(std::move(opposite));
}

}  // namespace tsat::compiler
