#include "tests/support/valued_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tsat::test {
namespace {

std::vector<World::Variable> random_variables(Random& random, std::size_t colours) {
  std::vector<json> strings{"red", "blue", "green"};
  strings.resize(colours);
  const auto range = [&] {
    std::vector<json> values;
    for (int value = random.between(-3, 2), size = random.between(1, 5); size > 0; --size)
      values.emplace_back(value++);
    return values;
  };
  const int middle = random.between(-2, 3);
  return {{"p", {false, true}},
          {"x", range()},
          {"s", strings},
          {"q", {false, true}},
          {"y", range()},
          {"z", {middle - random.between(1, 4), middle, middle + random.between(1, 90)}},
          {"t", {"blue", "red"}}};
}

template <typename Make>
// NOLINTNEXTLINE(misc-no-recursion): the generator's depth falls with each call
std::vector<Expression> several(int count, Make make) {
  std::vector<Expression> members;
  while (std::ssize(members) < count) members.push_back(make());
  return members;
}

std::string listed(const std::vector<Expression>& members) {
  std::string text;
  for (const Expression& member : members)
    text.append(text.empty() ? "" : ", ").append(member.text);
  return text;
}

Expression added(const char* function, const std::vector<Expression>& members) {
  Column total = members.front().column * 0;
  for (const Expression& member : members) total += member.column;
  return {fmt::format("{}({})", function, listed(members)), total};
}

}  // namespace

ValuedProgram::ValuedProgram(std::vector<World::Variable> variables) : world(std::move(variables)) {
  for (const auto& [name, values, column] : world.variables()) {
    const bool is_range =
        values.front().is_number() &&
        values.back().get<int>() - values.front().get<int>() + 1 == std::ssize(values);
    const std::string domain =
        is_range ? fmt::format("{}..{}", values.front().dump(), values.back().dump())
                 : json(values).dump();
    add_line("var " + name + (values.front().is_boolean() ? "" : " in " + domain));
  }
}

void ValuedProgram::add_line(const std::string& line) {
  text += line + "\n";
  ++lines;
}

void ValuedProgram::require(const Expression& formula) {
  add_line(formula.text);
  constraints.push_back({lines, formula.column});
}

void ValuedProgram::wish_for(const Expression& formula) {
  add_line("prefer " + formula.text);
  wishes.push_back({lines, formula.column});
}

Column ValuedProgram::solutions() const {
  Column all = world.constant(1);
  for (const Statement& constraint : constraints) all &= constraint.holds;
  return all;
}

const Column& ValuedProgram::constraint_at(int line) const {
  const auto found = std::ranges::find(constraints, line, &Statement::line);
  if (found == constraints.end())
    throw std::runtime_error(fmt::format("no constraint at line {}", line));
  return found->holds;
}

ValuedGenerator::ValuedGenerator(Random& random, std::size_t colours)
    : random_(random), program_(random_variables(random, colours)) {
  program_.add_line(
      "let twice(n) = n + n; let needs(a, b) = a -> b; let gap(a, b) = abs(twice(a) - a - b)");
}

void ValuedGenerator::define() {
  const bool is_number = random_.chance(40);
  const Expression value = is_number ? number(2) : formula(3);
  (is_number ? numbers_ : formulas_).push_back({fmt::format("n{}", program_.lines), value.column});
  program_.add_line(fmt::format("let n{} = {}", program_.lines, value.text));
}

Expression ValuedGenerator::variable(std::initializer_list<const char*> names) {
  const std::string name = random_.pick(names);
  return {name, program_.world[name]};
}

Expression ValuedGenerator::constant(int least, int greatest) {
  const int value = random_.between(least, greatest);
  return {fmt::format("({})", value), program_.world.constant(value)};
}

Expression ValuedGenerator::scaled(const Expression& operand) {
  const Expression factor = random_.chance(85) ? constant(-3, 4) : constant(-1000, 1000);
  return {
      random_.chance(70) ? factor.text + " * " + operand.text : operand.text + " * " + factor.text,
      factor.column * operand.column};
}

Expression ValuedGenerator::compared(const Expression& left, const Expression& right,
                                     int first_relation) {
  const auto relation = static_cast<std::size_t>(random_.between(first_relation, 5));
  const Column& a = left.column;
  const Column& b = right.column;
  return {fmt::format("({} {} {})", left.text,
                      std::array{"!=", "==", "<", "<=", ">", ">="}[relation], right.text),
          std::array{truth(a != b), truth(a == b), truth(a < b), truth(a <= b), truth(a > b),
                     truth(a >= b)}[relation]};
}

Expression ValuedGenerator::bound() {
  if (random_.chance(30)) return variable({"p", "q"});
  const Expression subject = variable({"x", "y", "z"});
  return compared(subject, constant(-2, 4), 2);
}

Expression ValuedGenerator::binary_formula() {
  if (random_.chance(50)) {
    const Expression left = scaled(variable({"x", "y", "z"}));
    const Expression right = scaled(variable({"x", "y", "z"}));
    const Expression shift = constant(-4, 4);
    return compared({left.text + " + " + shift.text, left.column + shift.column}, right, 1);
  }
  const auto members = several(random_.chance(50) ? 2 : 4, [&] { return bound(); });
  if (members.size() == 4)
    return {added("at_most_one", members).text, truth(added("", members).column <= 1)};
  return {members[0].text + " -> " + members[1].text, (1 - members[0].column) | members[1].column};
}

Expression ValuedGenerator::text() {
  if (random_.chance(70)) return variable({"s", "t"});
  const Column& t = program_.world["t"];
  return {R"({"red": "green", "blue": "red"}[t])", truth(t == 'r') * 'g' + truth(t == 'b') * 'r'};
}

Expression ValuedGenerator::lookup() {
  const World::Variable& key =
      program_.world.variables()[random_.pick(std::array<std::size_t, 3>{1, 2, 4})];
  Column column = program_.world.constant(0);
  std::vector<std::string> items;
  for (const json& value : key.values) {
    const int result = random_.between(-3, 6);
    column += truth(key.column == World::code_of(value)) * result;
    items.push_back(value.is_string() ? fmt::format(R"({}: {{"n": {}}})", value.dump(), result)
                                      : std::to_string(result));
  }
  return {key.name == "s" ? fmt::format("{{{}}}[s].n", fmt::join(items, ", "))
                          : fmt::format("[{}][{} - {}]", fmt::join(items, ", "), key.name,
                                        key.values.front().dump()),
          column};
}

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it

Expression ValuedGenerator::extreme(int depth) {
  const auto members = several(random_.between(2, 3), [&] { return number(depth - 1); });
  if (random_.chance(25))
    return {fmt::format("gap({}, {})", members[0].text, members[1].text),
            std::abs(members[0].column - members[1].column)};
  const bool is_max = random_.chance(50);
  Column best = members.front().column;
  for (const Expression& member : members) {
    for (std::size_t row = 0; row < best.size(); ++row)
      best[row] = is_max ? std::max(best[row], member.column[row])
                         : std::min(best[row], member.column[row]);
  }
  return {fmt::format("{}({})", is_max ? "max" : "min", listed(members)), best};
}

Expression ValuedGenerator::number(int depth) {
  if (depth <= 0) {
    if (!numbers_.empty() && random_.chance(20)) return random_.pick(numbers_);
    return random_.chance(75)   ? variable({"x", "y", "z"})
           : random_.chance(50) ? lookup()
                                : constant(-3, 5);
  }
  const auto summand = [&] { return random_.chance(50) ? number(depth - 1) : formula(depth - 1); };
  switch (random_.between(0, 6)) {
    case 0:
      return added("count", several(random_.between(1, 5), [&] { return formula(depth - 1); }));
    case 1: return added("sum", several(random_.between(1, 4), summand));
    case 2: return added("sum", several(random_.between(2, 6), [&] { return scaled(summand()); }));
    case 3: return extreme(depth);
    case 4: {
      const auto members = several(3, [&] { return number(depth - 1); });
      return {fmt::format("({} - {} + -{})", members[0].text, members[1].text, members[2].text),
              members[0].column - members[1].column - members[2].column};
    }
    default: return number(depth - 1);
  }
}

Expression ValuedGenerator::membership(int depth) {
  Expression item = number(depth - 1);
  const auto members = several(random_.between(2, 3),
                               [&] { return random_.chance(90) ? constant(-3, 5) : number(0); });
  Expression found{"[" + listed(members) + "]", program_.world.constant(0)};
  for (const Expression& member : members) found.column |= truth(item.column == member.column);
  if (random_.chance(30)) {
    const auto ends = several(2, [&] { return constant(-3, 5); });
    found = {ends[0].text + ".." + ends[1].text,
             truth(item.column >= ends[0].column && item.column <= ends[1].column)};
  } else if (random_.chance(30)) {
    item = variable({"s", "t"});
    found = {R"(["blue", "red"])", truth(item.column != 'g')};
  }
  const bool is_denied = random_.chance(50);
  return {fmt::format("({} {} {})", item.text, is_denied ? "not in" : "in", found.text),
          is_denied ? Column(1 - found.column) : found.column};
}

Expression ValuedGenerator::all_different(int depth) {
  const bool of_strings = random_.chance(25);
  const auto members = several(random_.between(2, 4), [&] {
    return of_strings ? text() : number(random_.between(0, depth - 1));
  });
  Column holds = program_.world.constant(1);
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) holds &= truth(members[i].column != members[j].column);
  }
  return {"all_different(" + listed(members) + ")", holds};
}

Expression ValuedGenerator::connective(int depth) {
  const auto members = several(3, [&] { return formula(depth - 1); });
  const Column& a = members[0].column;
  const Column& b = members[1].column;
  const Column& c = members[2].column;
  const std::array<Expression, 8> forms{{{"({} & {})", a & b},
                                         {"({} | {} | {})", a | b | c},
                                         {"({} xor {} xor {})", a ^ b ^ c},
                                         {"needs({}, {})", (1 - a) | b},
                                         {"({} <-> {})", truth(a == b)},
                                         {"!{}", 1 - a},
                                         {"exactly_one({}, {}, {})", truth(a + b + c == 1)},
                                         {"({} | {})", a | b}}};
  const Expression form = random_.pick(forms);
  return {fmt::format(fmt::runtime(form.text), members[0].text, members[1].text, members[2].text),
          form.column};
}

Expression ValuedGenerator::formula(int depth) {
  if (depth <= 0 && !formulas_.empty() && random_.chance(40)) return random_.pick(formulas_);
  if (depth <= 0 && random_.chance(50)) return bound();
  switch (random_.between(0, depth <= 0 ? 2 : 9)) {
    case 0: {
      const Expression subject = variable({"s", "t"});
      const Expression other = random_.chance(30) ? text()
                               : random_.chance(50)
                                   ? Expression{"\"red\"", program_.world.constant('r')}
                                   : Expression{"\"blue\"", program_.world.constant('b')};
      return random_.chance(50) ? Expression{"(" + subject.text + " == " + other.text + ")",
                                             truth(subject.column == other.column)}
                                : Expression{"(" + other.text + " != " + subject.text + ")",
                                             truth(subject.column != other.column)};
    }
    case 1:
    case 2:
    case 3:
    case 4: {
      const Expression left = number(depth);
      return compared(left, random_.chance(50) ? constant(-2, 5) : number(depth - 1));
    }
    case 5: return membership(depth);
    case 6: return all_different(depth);
    default: return connective(depth);
  }
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::test
