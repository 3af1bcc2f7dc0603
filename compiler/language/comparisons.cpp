#include "compiler/language/comparisons.hpp"

#include <fmt/format.h>

#include "compiler/language/cases.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"

namespace tsat::compiler {
namespace {

std::string hint_for_comparing(const Value& a, const Value& b) {
  const unsigned types = type_bit(type_of(a)) | type_bit(type_of(b));
  if (types == (type_bit(Type::formula) | type_bit(Type::integer)))
    return "this is true or false: write `x` or `!x`, or declare `var x in 0..9`";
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
  const unsigned comparable = type_of(item) == Type::odd_number ? 0 : type_bit(type_of(item));
  const bool is_mixed = type_of(item) != Type::null &&
                        (list.shape().types & ~(comparable | type_bit(Type::null))) != 0;
  // Comparing reports a clash of types: with the item at fault, or inside the first.
  for (std::size_t i = 0; i < list.size() && (is_mixed || (i == 0 && type_of(item) == Type::list));
       ++i)
    constants_equal(item, list.at(i));
  return list.find(item).has_value();
}

bool text_contains(const Value& collection, const Value& item) {
  const auto* const text = std::get_if<TextPtr>(&collection);
  if (text == nullptr) wrong_type("a list, an object or a string after `in`", collection);
  const auto* const character = std::get_if<TextPtr>(&item);
  if (character == nullptr || (*character)->characters != 1) {
    wrong_type("one character", item,
               "`in` looks among a string's characters, not for a part of it");
  }
  return (*text)->bytes.find((*character)->bytes) != std::string::npos;
}

Term compare_numbers(Operator op, const Value& a, const Value& b, const Workshop& workshop) {
  // A named sum may be large, and compared many times.
  std::array<Linear, 2> storage;
  const auto view = [](const Value& value, Linear& place) -> const Linear& {
    const auto* const sum = std::get_if<LinearPtr>(&value);
    return sum != nullptr ? **sum : place = as_linear(value);
  };
  const Linear& left = view(a, storage[0]);
  const Linear& right = view(b, storage[1]);
  Comparator comparator = workshop.comparator();
  if (op == Operator::equal || op == Operator::unequal)
    return comparator.equal(left, right).negated_if(op == Operator::unequal);
  if (op == Operator::at_most || op == Operator::greater)
    return comparator.at_most(left, right).negated_if(op == Operator::greater);
  return comparator.at_most(left, right, 1).negated_if(op == Operator::at_least);
}

Term has_string(Declared variable, const Value& text, const Workshop& workshop) {
  const List& values = *variable.domain->values();
  if (const auto position = values.find(text))
    return workshop.circuit.has_value(variable, *position);
  throw UnplacedError(fmt::format("`{}` can never be {}", abridged(workshop.names.spell(variable)),
                                  source_text(text, 40)),
                      hint_for_key(values, text, "its values are"));
}

// NOLINTBEGIN(misc-no-recursion): each level takes a list or a lookup away from one side

Term compare_lookup(Operator op, const Cases& lookup, const Value& constant, bool is_reversed,
                    const Workshop& workshop) {
  std::array<std::vector<Term>, 2> conditions;  // by the result
  for (const auto& [condition, value] : lookup.cases) {
    const Term result = is_reversed ? compare(op, constant, value, workshop)
                                    : compare(op, value, constant, workshop);
    conditions[result.is(true) ? 1 : 0].push_back(condition);
  }
  if (conditions[0].empty()) return Term::constant(true);
  const bool lists_holders = conditions[1].size() <= 1;
  return workshop.circuit.any(conditions[lists_holders ? 1 : 0]).negated_if(!lists_holders);
}

// Either way it is said value by value, which keeps it binary.
Term compare_strings(Operator op, const Value& a, const Value& b, const Workshop& workshop) {
  if (op != Operator::equal && op != Operator::unequal)
    throw UnplacedError("a string variable has no order",
                        "use `in`, or look up a number: `rank[x] < 3`");
  const bool wants_equal = op == Operator::equal;
  if (type_of(b) == Type::string)
    return has_string(std::get<Declared>(a), b, workshop).negated_if(!wants_equal);
  if (type_of(a) == Type::string)
    return has_string(std::get<Declared>(b), a, workshop).negated_if(!wants_equal);
  std::vector<Term> each;
  for (const auto& [value, conditions] :
       by_value(std::array{cases_of(a, workshop), cases_of(b, workshop)}, workshop)) {
    const auto side = [&conditions = conditions](std::size_t member) {
      const auto found = std::ranges::find(conditions, member, &Taker::member);
      return found == conditions.end() ? Term::constant(false) : found->condition;
    };
    each.push_back(workshop.circuit.implies(side(0), side(1).negated_if(!wants_equal)));
  }
  return workshop.circuit.all(each);
}

Term is_member(const Value& item, const Value& collection, const Workshop& workshop) {
  if (const auto* const object = std::get_if<ObjectPtr>(&collection);
      object != nullptr && type_of(item) == Type::string)
    return Term::constant(find_key(**object, item).has_value());
  if (type_of(collection) == Type::array)
    wrong_type("a list, an object or a string after `in`", collection);
  if (type_of(collection) != Type::list && type_of(collection) != Type::object)
    return Term::constant(text_contains(collection, item));
  const ListPtr list = items_of(collection, workshop.names, workshop.limit);
  if (!has_variables(item) && !list->shape().has_variables)
    return Term::constant(list_contains(*list, item));
  if (std::holds_alternative<Term>(item))
    throw UnplacedError("`in` works on integers and strings, not on formulas");
  if (list->range_start() && list->size() > 1) {
    std::array ends{compare(Operator::at_least, item, list->at(0), workshop),
                    compare(Operator::at_most, item, list->at(list->size() - 1), workshop)};
    return workshop.circuit.all(ends);
  }
  std::vector<Term> matches;
  matches.reserve(list->size());
  for (std::size_t i = 0; i < list->size(); ++i)
    matches.push_back(compare(Operator::equal, item, list->at(i), workshop));
  // Ruling out the other values is binary, and is just as true.
  if (const auto* const variable = std::get_if<Declared>(&item);
      variable != nullptr && !list->shape().has_variables && matches.size() > 1)
    return is_among(*variable, *list, workshop);
  return workshop.circuit.any(matches);
}

}  // namespace

Term compare(Operator op, const Value& a, const Value& b, const Workshop& workshop) {
  if (op == Operator::in || op == Operator::not_in)
    return is_member(a, b, workshop).negated_if(op == Operator::not_in);
  if (type_of(a) == Type::integer && type_of(b) == Type::integer)
    return Term::constant(
        stands_in_order(op, std::get<std::int64_t>(a), std::get<std::int64_t>(b)));
  if (type_of(a) == Type::lookup && !has_variables(b))
    return compare_lookup(op, *std::get<CasesPtr>(a), b, false, workshop);
  if (type_of(b) == Type::lookup && !has_variables(a))
    return compare_lookup(op, *std::get<CasesPtr>(b), a, true, workshop);
  if (is_numeric(a) && is_numeric(b)) return compare_numbers(op, a, b, workshop);
  if ((has_variables(a) || has_variables(b)) && is_textual(a) && is_textual(b))
    return compare_strings(op, a, b, workshop);

  const bool are_terms = std::holds_alternative<Term>(a) && std::holds_alternative<Term>(b);
  if (op == Operator::equal || op == Operator::unequal) {
    const Term differ = are_terms ? workshop.circuit.differ(std::get<Term>(a), std::get<Term>(b))
                                  : Term::constant(!constants_equal(a, b));
    return differ.negated_if(op == Operator::equal);
  }
  if (are_terms) throw UnplacedError("true and false have no order", "for \"implies\", write `->`");
  if (type_of(a) != Type::string || type_of(b) != Type::string) cannot_compare(a, b);
  return Term::constant(
      stands_in_order(op, std::get<TextPtr>(a)->bytes, std::get<TextPtr>(b)->bytes));
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
