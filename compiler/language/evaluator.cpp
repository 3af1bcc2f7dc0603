// Expressions: names, constants and operators.

#include "compiler/language/evaluator.hpp"

#include <fmt/format.h>

#include "compiler/language/cases.hpp"
#include "compiler/language/comparisons.hpp"
#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

namespace {

const char* hint_for_list(const Value& found) {
  return type_of(found) == Type::list ? "for each of several, write `x[i] for i in …`" : "";
}

}  // namespace

void Evaluator::begin(const Tree& tree, const Resolver& resolver) {
  locals_.resize(std::max(locals_.size(), resolver.slots()));
  frame_ = {&tree, resolver.meanings(), locals_.data()};
  operands_.clear();
  cells_.begin_statement();
}

// A loop looks at the clock once in many passes, which is too seldom if each handles a large value.
void Evaluator::check_time_before_work_on(const Value& operand) const {
  constexpr std::size_t large = 4096;
  const auto* const items = std::get_if<ListPtr>(&operand);
  const auto* const text = std::get_if<TextPtr>(&operand);
  if ((items != nullptr && (*items)->shape().weight > large) ||
      (text != nullptr && (*text)->characters > large))
    workshop_.control.check();
}

Value Evaluator::name(const Node& node) const {
  if (const Value* const known = value_of_name(node)) return *known;
  const auto [kind, number] = meaning(node);
  if (kind == Meaning::Kind::variable) return Term(Literal(Variable{number}));
  if (kind == Meaning::Kind::valued) return program_.names.declared(Variable{number});
  return Slice{ArrayId{number}, 0, program_.names.array(ArrayId{number}).first};
}

Value Evaluator::field_name(const Node& node) {
  const auto [text, hash] = tree().hashed(node);
  TextPtr& latest = field_names_[hash % field_names_.size()];
  if (latest == nullptr || latest->bytes != text)
    latest = std::get<TextPtr>(make_string(std::string(text)));
  return latest;
}

const Array* Evaluator::fully_indexed_array(const Node& access) const {
  const auto [kind, number] = meaning(tree().child(access, 0));
  const Node& subscript = tree().child(access, 1);
  if (kind != Meaning::Kind::array || access.child_count != 2 || subscript.kind != Kind::subscript)
    return nullptr;
  const Array& array = program_.names.array(ArrayId{number});
  return subscript.child_count == array.dimensions.size() ? &array : nullptr;
}

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`

Value Evaluator::value(const Node& node) {
  switch (node.kind) {
    case Kind::number: return node.number;
    case Kind::null: return {};
    case Kind::name: return name(node);
    case Kind::text: return make_string(std::string(tree().text(node)));
    case Kind::string: return string(node);
    case Kind::list:
    case Kind::comprehension: return list(node);
    case Kind::object: return object(node);
    case Kind::group: return value(tree().child(node));
    case Kind::call: return call(node);
    case Kind::access: return access(node);
    case Kind::conditional: return value(*chosen_branch(node));
    case Kind::minus: return at(node, [&] { return negate(value(tree().child(node))); });
    case Kind::product: return product(node);
    case Kind::sum: return sum(node);
    case Kind::range: {
      const std::int64_t first = integer(tree().child(node, 0));
      return at(node, [&] { return make_range(first, integer(tree().child(node, 1))); });
    }
    default: return formula(node);
  }
}

Term Evaluator::formula(const Node& node) {
  switch (node.kind) {
    case Kind::truth:
    case Kind::falsehood: return Term::constant(node.kind == Kind::truth);
    case Kind::group: return formula(tree().child(node));
    case Kind::negation: return ~formula(tree().child(node));
    case Kind::comparison: return comparison(node);
    case Kind::conjunction:
    case Kind::exclusive:
    case Kind::disjunction: return connective(node);
    case Kind::implication: return implication(node);
    case Kind::name:
      if (meaning(node).kind == Meaning::Kind::variable)
        return Term(Literal(Variable{meaning(node).number}));
      break;
    case Kind::access:
      if (const auto member = array_member(node); member && member->domain == nullptr)
        return Term(member->bit(0));
      break;
    default: break;
  }
  const Value found = value(node);
  const auto* const term = std::get_if<Term>(&found);
  if (term == nullptr) reject_as_formula(node, found);
  return *term;
}

bool Evaluator::is_plain_arithmetic(const Node& node, std::int64_t& number) {
  const Node& inner = node.kind == Kind::group ? tree().child(node) : node;
  if (inner.kind != Kind::product && inner.kind != Kind::sum) return false;
  const auto operands = tree().children(inner);
  std::int64_t result = 0;
  if (!is_plain_integer(operands.front(), result)) return false;
  return at(inner, [&] {
    for (const Node& operand : operands.subspan(1)) {
      std::int64_t next = 0;
      if (!is_plain_integer(operand, next)) return false;
      result = calculate(operand.joiner, result, next);
    }
    number = result;
    return true;
  });
}

std::int64_t Evaluator::other_integer(const Node& node) {
  const Value found = value(node);
  if (const auto* const number = std::get_if<std::int64_t>(&found)) return *number;
  return at(node, [&]() -> std::int64_t {
    wrong_type(is_numeric(found) ? "a constant" : "an integer", found,
               has_variables(found) ? "take it case by case: `all(i == k -> x[k] for k in …)`"
                                    : hint_for_list(found));
  });
}

bool Evaluator::condition(const Node& node) {
  const Term term = formula(node);
  if (!term.is_constant()) {
    fail(node,
         UnplacedError("this condition depends on a variable, but `if` chooses while compiling",
                       "write `condition -> consequence`"));
  }
  return term.is(true);
}

Linear Evaluator::linear(const Node& node) {
  const Value found = value(node);
  return at(node, [&] {
    if (type_of(found) == Type::list || type_of(found) == Type::array)
      wrong_type("an integer", found, "add them up: `sum(…)` or `count(…)`");
    Linear sum;
    add_to(sum, 1, found);
    return sum;
  });
}

const Node* Evaluator::chosen_branch(const Node& node) {
  auto parts = tree().children(node);
  for (; parts.size() >= 2; parts = parts.subspan(2)) {
    if (condition(parts[0])) return &parts[1];
  }
  return parts.empty() ? nullptr : &parts.front();
}

Value Evaluator::string(const Node& node) {
  std::string text;
  for (const Node& part : tree().children(node)) {
    if (part.kind == Kind::text) {
      text += tree().text(part);
      continue;
    }
    at(part, [&] {
      const Value inner = value(part);
      if (has_variables(inner) || type_of(inner) == Type::odd_number)
        wrong_type("a constant", inner, "write `{{` for a brace");
      const std::string shown = plain_text(inner, workshop_.limit.most());
      workshop_.limit.check(text.size(), shown.size(), "bytes in a string");
      text += shown;
    });
  }
  return make_string(node.child_count > 1 ? sources::to_nfc(text) : std::move(text));
}

Value Evaluator::list(const Node& node) {
  std::vector<Value> items;
  if (node.kind == Kind::comprehension) {
    for_each_pass(tree().child(node, 1), [&] { items.push_back(value(tree().child(node, 0))); });
  } else {
    items.reserve(node.child_count);
    for (const Node& item : tree().children(node)) items.push_back(value(item));
  }
  return at(node, [&] { return make_list(std::move(items), workshop_.limit); });
}

Value Evaluator::object(const Node& node) {
  std::array<std::vector<Value>, 2> parts;  // the keys and the values
  for (std::size_t i = 0; i < node.child_count; ++i) {
    const Value& part = parts[i % 2].emplace_back(value(tree().child(node, i)));
    if (i % 2 == 0 && type_of(part) != Type::string)
      at(tree().child(node, i), [&] { wrong_type("a string as a key", part); });
  }
  auto made = at(node, [&] {
    return std::make_shared<const Object>(Object{make_list(std::move(parts[0]), workshop_.limit),
                                                 make_list(std::move(parts[1]), workshop_.limit)});
  });
  if (const auto repeat = made->keys->first_repeat())
    fail(tree().child(node, 2 * *repeat),
         UnplacedError(
             fmt::format("the key {} is repeated", source_text(made->keys->at(*repeat), 40)),
             "keep one of them"));
  return made;
}

Value Evaluator::sum(const Node& node) {
  return at(node, [&] {
    Value result = value(tree().child(node));
    Linear more;  // of variables, since copying the whole for each would be quadratic
    for (const Node& operand : tree().children(node).subspan(1)) {
      const Value next = value(operand);
      if (type_of(result) == Type::sum && is_numeric(next)) {
        add_to(more, operand.joiner == Operator::plus ? 1 : -1, next);
      } else {
        result = add(operand.joiner, result, next, workshop_.limit);
      }
    }
    if (type_of(result) == Type::sum)
      return add(Operator::plus, result, value_of(std::move(more)), workshop_.limit);
    check_time_before_work_on(result);
    return result;
  });
}

Value Evaluator::product(const Node& node) {
  return at(node, [&] {
    Value result = value(tree().child(node));
    for (const Node& operand : tree().children(node).subspan(1))
      result = multiply(operand.joiner, result, value(operand));
    return result;
  });
}

// `x[i, j]` with every index given is most of what models say, and needs no `Value` in between.
// Anything else, errors included, is left to `access`.
std::optional<Declared> Evaluator::array_member(const Node& node) {
  const Array* const array = fully_indexed_array(node);
  if (array == nullptr) return std::nullopt;
  std::size_t offset = 0;
  const Node* key = &tree().child(tree().child(node, 1));
  for (const Dimension& dimension : array->dimensions) {
    const List& keys = *dimension.keys;
    std::size_t position = 0;
    if (keys.range_start()) {
      position = keys.place_in_range(integer(*key));
    } else {
      const Value* const known = value_of_name(*key);
      position = (known != nullptr ? keys.find(*known) : keys.find(value(*key))).value_or(SIZE_MAX);
    }
    if (position >= keys.size()) return std::nullopt;
    offset += position * dimension.stride;
    ++key;
  }
  return array->member(offset);
}

Value Evaluator::access(const Node& node) {
  if (const auto member = array_member(node)) return value_of(*member);
  if (meaning(node).kind == Meaning::Kind::variable) return name(node);
  Value result;
  const Value* container = value_of_name(tree().child(node));
  if (container == nullptr) container = &(result = value(tree().child(node)));
  for (const Node& selector : tree().children(node).subspan(1)) {
    for (const Node& key : tree().children(selector)) {
      const Value key_value = selector.kind == Kind::member ? field_name(key) : value(key);
      const auto* const object = std::get_if<ObjectPtr>(container);
      ListPtr row =
          object != nullptr && (*object)->values->shape().is_row ? (*object)->values : nullptr;
      result = at(key, [&] {
        return has_variables(key_value) || type_of(*container) == Type::lookup
                   ? look_up(*container, key_value, workshop_)
                   : element_of(*container, key_value, program_.names);
      });
      if (row != nullptr)
        cells_.remember({tree().source, node.span, std::move(row), key_value, result});
      container = &result;
    }
  }
  return result;
}

Term Evaluator::connective(const Node& node) {
  const std::size_t first = operands_.size();
  for (const Node& operand : tree().children(node)) {
    operands_.push_back(formula(operand));
    if (node.kind != Kind::exclusive && operands_.back().is(node.kind == Kind::disjunction)) break;
  }
  const auto terms = std::span(operands_).subspan(first);
  Term result{};
  if (node.kind == Kind::exclusive) {
    result = workshop_.circuit.parity(terms);
  } else {
    result = node.kind == Kind::conjunction ? workshop_.circuit.all(terms)
                                            : workshop_.circuit.any(terms);
  }
  operands_.resize(first);
  return result;
}

Term Evaluator::implication(const Node& node) {
  const Term left = formula(tree().child(node, 0));
  const Node& right = tree().child(node, 1);
  if (right.joiner == Operator::iff) return ~workshop_.circuit.differ(left, formula(right));
  return left.is(false) ? Term::constant(true) : workshop_.circuit.implies(left, formula(right));
}

Term Evaluator::comparison(const Node& node) {
  const Operator op = tree().child(node, 1).joiner;
  const Node& first = tree().child(node, 0);
  const Node& second = tree().child(node, 1);
  // A loop's condition mostly compares integers, which need no `Value`.
  const bool is_membership = op == Operator::in || op == Operator::not_in;
  if (std::int64_t a = 0, b = 0, c = 0; is_plain_integer(first, a)) {
    if (!is_membership && is_plain_integer(second, b))
      return Term::constant(stands_in_order(op, a, b));
    if (is_membership && second.kind == Kind::range &&
        is_plain_integer(tree().child(second, 0), b) &&
        is_plain_integer(tree().child(second, 1), c) && b != INT64_MIN)
      return Term::constant((a >= b && a <= c) == (op == Operator::in));
  }
  const Value left = value(first);
  const Value right = value(second);
  check_time_before_work_on(left);
  if (cells_.has_met_empty()) {
    check_for_empty_cell(node, first, left, right);
    check_for_empty_cell(node, second, right, left);
  }
  const Term result = at(node, [&] { return compare(op, left, right, workshop_); });
  if (meaning(node).kind == Meaning::Kind::beside &&
      (type_of(left) == Type::formula || type_of(right) == Type::formula)) {
    reject_bare_comparison(node);
  }
  return result;
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
