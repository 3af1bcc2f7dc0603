#include "compiler/language/operators.hpp"

#include <fmt/format.h>

#include "compiler/language/lists.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {
namespace {

std::string described(const Value& value) {
  const Type type = type_of(value);
  if (type == Type::null || has_variables(value)) return std::string(type_name(type));
  return fmt::format("{} ({})", type_name(type), source_text(value, 40));
}

void reject_odd_number(const Value& value) {
  if (const auto* const odd = std::get_if<OddNumberPtr>(&value)) {
    throw UnplacedError((*odd)->complaint, "numbers are 64-bit integers: scale or round the data");
  }
}

std::string hint_for_comparing(const Value& a, const Value& b) {
  const unsigned types = type_bit(type_of(a)) | type_bit(type_of(b));
  if (types == (type_bit(Type::formula) | type_bit(Type::integer)))
    return "a variable is true or false: write `x` or `!x`";
  if (types == type_bit(Type::count)) return "compare a count with a constant";
  if ((types & type_bit(Type::array)) != 0)
    return "compare its members one by one: `all(… for i in …)`";
  return "";
}

[[noreturn]] void cannot_compare(const Value& a, const Value& b) {
  reject_odd_number(a);
  reject_odd_number(b);
  throw UnplacedError(fmt::format("cannot compare {} with {}", described(a), described(b)),
                      hint_for_comparing(a, b));
}

// NOLINTNEXTLINE(misc-no-recursion): values nest no deeper than `grammar::deepest_nesting`
bool constants_equal(const Value& a, const Value& b) {
  if (type_of(a) == Type::null || type_of(b) == Type::null) return type_of(a) == type_of(b);
  if (type_of(a) != type_of(b) || type_of(a) == Type::odd_number || has_variables(a) ||
      has_variables(b))
    cannot_compare(a, b);
  if (type_of(a) != Type::list) return identical(a, b);
  const List& x = *std::get<ListPtr>(a);
  const List& y = *std::get<ListPtr>(b);
  if (x.range_start() && y.range_start()) return identical(a, b);
  for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) {
    if (!constants_equal(x.at(i), y.at(i))) return false;
  }
  return x.size() == y.size();
}

bool list_contains(const List& list, const Value& item) {
  if (type_of(item) == Type::count)
    throw UnplacedError("a count cannot be looked for in a list",
                        "write `count(…) >= 1 & count(…) <= 2`");
  if (has_variables(item) || list.shape().has_variables)
    throw UnplacedError("`in` works on constants, not on variables");
  const unsigned comparable = type_of(item) == Type::odd_number ? 0 : type_bit(type_of(item));
  const bool is_mixed = type_of(item) != Type::null &&
                        (list.shape().types & ~(comparable | type_bit(Type::null))) != 0;
  // Comparing reports a clash of types: with the item at fault, or inside the first.
  for (std::size_t i = 0; i < list.size() && (is_mixed || (i == 0 && type_of(item) == Type::list));
       ++i)
    constants_equal(item, list.at(i));
  return list.find(item).has_value();
}

bool contains(const Value& collection, const Value& item) {
  if (const auto* const list = std::get_if<ListPtr>(&collection))
    return list_contains(**list, item);
  if (const auto* const object = std::get_if<ObjectPtr>(&collection))
    return list_contains(*(*object)->keys, item);
  const auto* const text = std::get_if<TextPtr>(&collection);
  if (text == nullptr) wrong_type("a list, an object or a string after `in`", collection);
  const auto* const character = std::get_if<TextPtr>(&item);
  if (character == nullptr || (*character)->characters != 1) {
    wrong_type("one character", item,
               "`in` looks among a string's characters, not for a part of it");
  }
  return (*text)->bytes.find((*character)->bytes) != std::string::npos;
}

Operator mirrored(Operator op) {
  switch (op) {
    case Operator::less: return Operator::greater;
    case Operator::at_most: return Operator::at_least;
    case Operator::greater: return Operator::less;
    case Operator::at_least: return Operator::at_most;
    default: return op;
  }
}

Term compare_count(Operator op, std::vector<Term> members, std::int64_t number, Circuit& circuit) {
  number = std::max<std::int64_t>(number, -1);
  switch (op) {
    case Operator::equal: return circuit.exactly(number, members);
    case Operator::unequal: return ~circuit.exactly(number, members);
    case Operator::less: return circuit.at_most(number - 1, members);
    case Operator::at_most: return circuit.at_most(number, members);
    case Operator::greater: return ~circuit.at_most(number, members);
    default: return ~circuit.at_most(number - 1, members);
  }
}

}  // namespace

void wrong_type(std::string_view wanted, const Value& found, std::string hint) {
  reject_odd_number(found);
  throw UnplacedError(fmt::format("expected {}, found {}", wanted, described(found)),
                      std::move(hint));
}

void arithmetic_failed(Operator op, std::int64_t a, std::int64_t b) {
  const char sign = "?*/%+-"[index(op)];
  const bool by_zero = b == 0 && (op == Operator::divide || op == Operator::remainder);
  throw UnplacedError(fmt::format("{} {} {} {}", a, sign, b,
                                  by_zero ? "divides by zero" : "does not fit in 64 bits"));
}

Value join_strings(std::string_view front, std::string_view back, const SizeLimit& limit) {
  limit.check(front.size(), back.size(), "bytes in a string");
  std::string joined = std::string(front).append(back);
  return make_string(sources::is_ascii(back.substr(0, 1)) ? std::move(joined)
                                                          : sources::to_nfc(joined));
}

Value add(Operator op, const Value& a, const Value& b, const SizeLimit& limit) {
  const Type type = type_of(a) == type_of(b) ? type_of(a) : Type::null;
  if (type == Type::integer)
    return calculate(op, std::get<std::int64_t>(a), std::get<std::int64_t>(b));
  if (op == Operator::plus && type == Type::list)
    return join_lists(std::get<ListPtr>(a), std::get<ListPtr>(b), limit);
  if (op == Operator::plus && type == Type::string)
    return join_strings(std::get<TextPtr>(a)->bytes, std::get<TextPtr>(b)->bytes, limit);

  reject_odd_number(a);
  reject_odd_number(b);
  const unsigned types = type_bit(type_of(a)) | type_bit(type_of(b));
  std::string hint;
  if ((types & type_bit(Type::string)) != 0)
    hint = "to put a value in a string, write \"text {value}\"";
  if ((types & (type_bit(Type::formula) | type_bit(Type::count))) != 0)
    hint = "to count what holds, put it all in one `count(a, b, …)`";
  throw UnplacedError(op == Operator::plus
                          ? fmt::format("cannot add {} and {}", described(a), described(b))
                          : fmt::format("cannot subtract {} from {}", described(b), described(a)),
                      hint);
}

Term compare(Operator op, const Value& a, const Value& b, Circuit& circuit) {
  if (op == Operator::in) return Term::constant(contains(b, a));
  const auto* const left_number = std::get_if<std::int64_t>(&a);
  const auto* const right_number = std::get_if<std::int64_t>(&b);
  if (left_number != nullptr && right_number != nullptr)
    return Term::constant(stands_in_order(op, *left_number, *right_number));
  if (type_of(a) == Type::count && right_number != nullptr)
    return compare_count(op, *std::get<CountPtr>(a), *right_number, circuit);
  if (type_of(b) == Type::count && left_number != nullptr)
    return compare_count(mirrored(op), *std::get<CountPtr>(b), *left_number, circuit);

  const bool are_terms = std::holds_alternative<Term>(a) && std::holds_alternative<Term>(b);
  if (op == Operator::equal || op == Operator::unequal) {
    const Term differ = are_terms ? circuit.differ(std::get<Term>(a), std::get<Term>(b))
                                  : Term::constant(!constants_equal(a, b));
    return differ.negated_if(op == Operator::equal);
  }
  if (are_terms) throw UnplacedError("true and false have no order", "for \"implies\", write `->`");
  if (type_of(a) != Type::string || type_of(b) != Type::string) cannot_compare(a, b);
  return Term::constant(
      stands_in_order(op, std::get<TextPtr>(a)->bytes, std::get<TextPtr>(b)->bytes));
}

}  // namespace tsat::compiler
