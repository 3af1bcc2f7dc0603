#include "compiler/language/cases.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "compiler/language/arithmetic.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"

namespace tsat::compiler {
namespace {

Term both(Term a, Term b, Circuit& circuit) {
  std::array operands{a, b};
  return circuit.all(operands);
}

// Calls `visit(condition, value)` as it goes, so that a bad value is found before the rest is made.
template <typename Visit>
void for_each_case(const Value& value, const Workshop& workshop, Visit visit) {
  if (!has_variables(value) || type_of(value) == Type::list) {
    visit(Term::constant(true), value);
  } else if (const auto* const lookup = std::get_if<CasesPtr>(&value)) {
    for (const auto& [condition, result] : (*lookup)->cases) visit(condition, result);
  } else if (const auto* const variable = std::get_if<Declared>(&value)) {
    for (std::size_t p = 0; p < variable->domain->size(); ++p) {
      workshop.control.tick();
      visit(workshop.circuit.has_value(*variable, p), variable->domain->values()->at(p));
    }
  } else if (const Linear sum = as_linear(value); sum.is_of_one_variable()) {
    const auto& [coefficient, x] = sum.integers().front();
    for (std::size_t p = 0; p < x.domain->size(); ++p) {
      workshop.control.tick();
      visit(workshop.circuit.has_value(x, p),
            within_64_bits(sum.constant() + Int128{coefficient} * x.domain->number(p)));
    }
  } else {
    Comparator comparator = workshop.comparator();
    for (Int128 number = sum.least(); number <= sum.greatest(); ++number) {
      const Linear candidate(static_cast<std::int64_t>(number));
      const Term condition = comparator.equal(sum, candidate);
      if (!condition.is(false)) visit(condition, candidate.constant());
    }
  }
}

Value element_in_case(const Value& container, const Value& key, const Value& whole_key,
                      const Names& names) {
  try {
    return element_of(container, key, names);
  } catch (UnplacedError& error) {
    if (!has_variables(whole_key)) throw;
    const auto* const variable = std::get_if<Declared>(&whole_key);
    error.message += variable != nullptr
                         ? fmt::format(", and {} = {} is possible",
                                       abridged(names.spell(*variable)), source_text(key, 40))
                         : ", and the index can have that value";
    throw;
  }
}

// Formulas need no cases: they just hold in some.
Value gathered(Cases lookup, Circuit& circuit) {
  if (lookup.cases.size() == 1) return lookup.cases.front().value;
  if (!std::ranges::all_of(lookup.cases, [](const Cases::Case& each) {
        return std::holds_alternative<Term>(each.value);
      }))
    return std::make_shared<const Cases>(std::move(lookup));
  if (std::ranges::all_of(lookup.cases, [](const Cases::Case& each) {
        return std::get<Term>(each.value).is(false);
      }))
    return Term::constant(false);
  std::vector<Term> each;
  each.reserve(lookup.cases.size());
  for (const auto& [condition, formula] : lookup.cases)
    each.push_back(circuit.implies(condition, std::get<Term>(formula)));
  return circuit.all(each);
}

}  // namespace

bool is_textual(const Value& value) {
  if (const auto* const lookup = std::get_if<CasesPtr>(&value))
    return all_are(**lookup, Type::string);
  return type_of(value) == Type::string || type_of(value) == Type::string_variable;
}

Cases cases_of(const Value& value, const Workshop& workshop) {
  Cases all;
  for_each_case(value, workshop, [&](Term condition, Value result) {
    workshop.limit.check(all.cases.size(), 1, "cases");
    all.cases.push_back({condition, std::move(result)});
  });
  return all;
}

Value look_up(const Value& container, const Value& key, const Workshop& workshop) {
  const bool is_constant = type_of(container) == Type::lookup || !has_variables(container);
  if (!is_constant) {
    throw UnplacedError("only a constant list or object can be looked up by a variable",
                        "take it case by case: `all(i == k -> x[k] for k in …)`");
  }
  if (!is_numeric(key) && !is_textual(key)) wrong_type("an integer or a string as an index", key);
  Cases lookup;
  for_each_case(container, workshop, [&](Term outer, const Value& each_container) {
    for_each_case(key, workshop, [&](Term inner, const Value& each_key) {
      workshop.limit.check(lookup.cases.size(), 1, "cases");
      lookup.cases.push_back({both(outer, inner, workshop.circuit),
                              element_in_case(each_container, each_key, key, workshop.names)});
      reject_odd_number(lookup.cases.back().value);
    });
  });
  return gathered(std::move(lookup), workshop.circuit);
}

Term is_among(Declared variable, const List& values, const Workshop& workshop) {
  std::vector<Term> exclusions;
  const std::size_t size = variable.domain->size();
  for (std::size_t begin = 0, end = 0; begin < size; begin = std::max(end, begin + 1)) {
    workshop.control.tick();
    for (end = begin; end < size && !values.find(variable.domain->values()->at(end)); ++end) {
      if (variable.is_choice()) exclusions.push_back(~workshop.circuit.has_value(variable, end));
    }
    if (variable.is_integer() && end > begin)
      exclusions.push_back(~both(variable.from(begin), ~variable.from(end), workshop.circuit));
  }
  return workshop.circuit.all(exclusions);
}

std::vector<std::pair<Value, std::vector<Taker>>> by_value(std::span<const Cases> members,
                                                           const Workshop& workshop) {
  std::vector<std::pair<Value, std::vector<Taker>>> groups;
  tsl::robin_map<Value, std::size_t, decltype([](const Value& value) { return hash_of(value); }),
                 decltype([](const Value& a, const Value& b) { return identical(a, b); })>
      places;
  for (std::size_t member = 0; member < members.size(); ++member) {
    for (const auto& [condition, value] : members[member].cases) {
      workshop.control.tick();
      const std::size_t place = places.emplace(value, groups.size()).first->second;
      if (place == groups.size()) groups.push_back({value, {}});
      std::vector<Taker>& takers = groups[place].second;
      if (takers.empty() || takers.back().member != member) {
        takers.push_back({member, condition});
      } else {
        takers.back().condition = ~both(~takers.back().condition, ~condition, workshop.circuit);
      }
    }
  }
  return groups;
}

}  // namespace tsat::compiler
