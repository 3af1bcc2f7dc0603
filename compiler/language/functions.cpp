#include "compiler/language/functions.hpp"

#include <array>

#include "compiler/language/cases.hpp"
#include "compiler/language/comparisons.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"

namespace tsat::compiler {
namespace {

Value count(std::span<Term> members, Circuit& /*circuit*/) {
  Linear total;
  for (const Term member : members) total.add(1, member);
  return value_of(std::move(total));
}

Value sum(std::span<const Value> members, const Workshop& workshop) {
  Linear total;
  for (const Value& member : members) {
    add_to(total, 1, member);
    workshop.limit.check(0, total.summands(), "summands");
  }
  return value_of(std::move(total));
}

template <Operator Better>
Value extreme(std::span<const Value> members, const Workshop& workshop) {
  if (members.empty()) throw UnplacedError("there is nothing to choose from");
  if (std::ranges::any_of(members, has_variables)) {
    std::vector<Linear> operands;
    for (const Value& member : members) operands.push_back(as_linear(member));
    return value_of(Linear::extreme(Better == Operator::greater, std::move(operands)));
  }
  const Value* best = &members.front();
  for (const Value& member : members) {
    if (type_of(member) != Type::integer && type_of(member) != Type::string)
      wrong_type("an integer or a string", member);
    if (compare(Better, member, *best, workshop).is(true)) best = &member;
  }
  return *best;
}

Value absolute(const Value& argument, const Workshop& /*workshop*/) {
  const Linear number = as_linear(argument);
  if (number.least() >= 0) return argument;
  return value_of(Linear::extreme(true, {number, as_linear(negate(argument))}, 0));
}

Value all_different(std::span<const Value> members, const Workshop& workshop) {
  for (const Value& member : members) {
    if (!(is_textual(members.front()) ? is_textual(member) : is_numeric(member)))
      wrong_type("all integers or all strings", member);
  }
  std::vector<Term> parts;
  const auto is_compound = [](const Value& member) {
    return type_of(member) == Type::sum && !std::get<LinearPtr>(member)->is_of_one_variable();
  };
  if (std::ranges::any_of(members, is_compound)) {
    workshop.limit.check(0, members.size() * members.size() / 2, "pairs");
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const Value& earlier : members.first(i))
        parts.push_back(compare(Operator::unequal, earlier, members[i], workshop));
    }
    return workshop.circuit.all(parts);
  }
  std::vector<Cases> cases;
  for (const Value& member : members) cases.push_back(cases_of(member, workshop));
  const auto groups = by_value(cases, workshop);
  for (const auto& [value, takers] : groups) {
    std::vector<Term> conditions;
    for (const Taker& taker : takers) conditions.push_back(taker.condition);
    // With no value to spare each is taken, which a solver would be slow to see.
    parts.push_back(groups.size() == members.size() ? workshop.circuit.exactly(1, conditions)
                                                    : workshop.circuit.at_most(1, conditions));
  }
  return workshop.circuit.all(parts);
}

Value length(const Value& argument, const Workshop& workshop) {
  const std::size_t length = length_of(argument, workshop.names);
  if (length > INT64_MAX) throw UnplacedError("the length of this range does not fit in 64 bits");
  return static_cast<std::int64_t>(length);
}

Value unique(const Value& argument, const Workshop& workshop) {
  const ListPtr items = items_of(argument, workshop.names, workshop.limit);
  if (items->shape().has_variables) wrong_type("a list of constants", argument);
  return items->range_start() ? items : without_repeats(*items, workshop.limit);
}

using Members = std::span<Term>;

constexpr std::array table{
    Function{.name = "all",
             .of_formulas = [](Members members, Circuit& circuit) -> Value {
               return circuit.all(members);
             }},
    Function{.name = "any",
             .of_formulas = [](Members members, Circuit& circuit) -> Value {
               return circuit.any(members);
             }},
    Function{.name = "at_most_one",
             .of_formulas = [](Members members, Circuit& circuit) -> Value {
               return circuit.at_most(1, members);
             }},
    Function{.name = "exactly_one",
             .of_formulas = [](Members members, Circuit& circuit) -> Value {
               return circuit.exactly(1, members);
             }},
    Function{.name = "count", .of_formulas = count},
    Function{.name = "all_different", .of_values = all_different},
    Function{.name = "sum", .of_values = sum, .folds = true},
    Function{.name = "min", .of_values = extreme<Operator::less>, .folds = true},
    Function{.name = "max", .of_values = extreme<Operator::greater>, .folds = true},
    Function{.name = "abs", .of_one = absolute},
    Function{.name = "len", .of_one = length},
    Function{.name = "unique", .of_one = unique},
    Function{.name = "read"},
};

}  // namespace

std::span<const Function> functions() { return table; }

}  // namespace tsat::compiler
