#include "compiler/language/functions.hpp"

#include <array>

#include "compiler/language/indexing.hpp"
#include "compiler/language/operators.hpp"

namespace tsat::compiler {
namespace {

Value count(std::span<Term> members, Circuit& /*circuit*/) {
  if (std::ranges::all_of(members, &Term::is_constant))
    return std::int64_t{std::ranges::count(members, Term::constant(true))};
  return std::make_shared<const std::vector<Term>>(members.begin(), members.end());
}

template <Operator Better>
Value extreme(std::span<const Value> members) {
  if (members.empty()) throw UnplacedError("there is nothing to choose from");
  const Value* best = &members.front();
  Circuit unused;
  for (const Value& member : members) {
    if (type_of(member) != Type::integer && type_of(member) != Type::string)
      wrong_type("an integer or a string", member);
    if (compare(Better, member, *best, unused).is(true)) best = &member;
  }
  return *best;
}

Value absolute(const Value& argument, const Names& /*names*/) {
  const auto* const number = std::get_if<std::int64_t>(&argument);
  if (number == nullptr) wrong_type("an integer", argument);
  return *number < 0 ? calculate(Operator::minus, 0, *number) : *number;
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
    Function{.name = "min", .of_constants = extreme<Operator::less>},
    Function{.name = "max", .of_constants = extreme<Operator::greater>},
    Function{.name = "abs", .of_one = absolute},
    Function{.name = "len",
             .of_one = [](const Value& argument, const Names& names) -> Value {
               const std::size_t length = length_of(argument, names);
               if (length > INT64_MAX)
                 throw UnplacedError("the length of this range does not fit in 64 bits");
               return static_cast<std::int64_t>(length);
             }},
};

}  // namespace

std::span<const Function> functions() { return table; }

}  // namespace tsat::compiler
