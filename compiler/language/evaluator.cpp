// Expressions: names, constants and operators.

#include "compiler/language/evaluator.hpp"

#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/language/operators.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

namespace {

const char* hint_for_list(const Value& found) {
  return type_of(found) == Type::list ? "for each of several, write `x[i] for i in …`" : "";
}

}  // namespace

void Evaluator::begin(const Tree& tree, const Resolver& resolver) {
  tree_ = &tree;
  meanings_ = resolver.meanings();
  locals_.resize(resolver.slots());
  operands_.clear();
}

// A loop looks at the clock once in many passes, which is too seldom if each handles a large value.
void Evaluator::check_time_before_work_on(const Value& operand) const {
  constexpr std::size_t large = 4096;
  const auto* const items = std::get_if<ListPtr>(&operand);
  const auto* const text = std::get_if<TextPtr>(&operand);
  if ((items != nullptr && (*items)->shape().weight > large) ||
      (text != nullptr && (*text)->characters > large))
    control_.check();
}

bool Evaluator::is_plainly_integer(const Node& node) const {
  const Node& head = node.kind == Kind::sum ? tree_->child(node) : node;
  return head.kind == Kind::number || head.kind == Kind::product || head.kind == Kind::minus ||
         std::get_if<std::int64_t>(stored(head)) != nullptr;
}

Value Evaluator::name(const Node& node) const {
  if (const Value* const known = stored(node)) return *known;
  const auto [kind, number] = meaning(node);
  if (kind == Meaning::Kind::variable) return Term(Literal(Variable{number}));
  return Slice{ArrayId{number}, 0, program_.names.array(ArrayId{number}).first};
}

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`

Value Evaluator::value(const Node& node) {
  switch (node.kind) {
    case Kind::number: return node.number;
    case Kind::null: return {};
    case Kind::name: return name(node);
    case Kind::text: return make_string(std::string(tree_->text(node)));
    case Kind::string: return string(node);
    case Kind::list:
    case Kind::comprehension: return list(node);
    case Kind::group: return value(tree_->child(node));
    case Kind::call: return call(node);
    case Kind::access: return access(node);
    case Kind::conditional: return value(*chosen_branch(node));
    case Kind::minus:
    case Kind::product: return integer(node);
    case Kind::sum: return sum(node);
    case Kind::range: {
      const std::int64_t first = integer(tree_->child(node, 0));
      return at(node, [&] { return make_range(first, integer(tree_->child(node, 1))); });
    }
    default: return formula(node);
  }
}

Term Evaluator::formula(const Node& node) {
  switch (node.kind) {
    case Kind::truth:
    case Kind::falsehood: return Term::constant(node.kind == Kind::truth);
    case Kind::group: return formula(tree_->child(node));
    case Kind::negation: return ~formula(tree_->child(node));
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
      if (const auto member = array_member(node)) return *member;
      break;
    default: break;
  }
  const Value found = value(node);
  const auto* const term = std::get_if<Term>(&found);
  if (term == nullptr) reject_as_formula(node, found);
  return *term;
}

std::int64_t Evaluator::arithmetic(const Node& node) {
  const Node& inner = node.kind == Kind::group ? tree_->child(node) : node;
  if (inner.kind != Kind::product && inner.kind != Kind::sum) return other_integer(inner);
  return at(inner, [&] {
    std::int64_t result = integer(tree_->child(inner));
    for (const Node& operand : tree_->children(inner).subspan(1))
      result = calculate(operand.joiner, result, integer(operand));
    return result;
  });
}

std::int64_t Evaluator::other_integer(const Node& node) {
  return at(node, [&] {
    const Value found = value(node.kind == Kind::minus ? tree_->child(node) : node);
    const auto* const number = std::get_if<std::int64_t>(&found);
    if (number == nullptr) {
      const char* const hint =
          node.kind == Kind::minus
              ? "for \"not\", write `!`"
              : "indices and arithmetic take constants; to count variables, write `count(…)`";
      wrong_type("an integer", found, has_variables(found) ? hint : hint_for_list(found));
    }
    return node.kind == Kind::minus ? calculate(Operator::minus, 0, *number) : *number;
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

const Node* Evaluator::chosen_branch(const Node& node) {
  auto parts = tree_->children(node);
  for (; parts.size() >= 2; parts = parts.subspan(2)) {
    if (condition(parts[0])) return &parts[1];
  }
  return parts.empty() ? nullptr : &parts.front();
}

Value Evaluator::string(const Node& node) {
  std::string text;
  for (const Node& part : tree_->children(node)) {
    if (part.kind == Kind::text) {
      text += tree_->text(part);
      continue;
    }
    at(part, [&] {
      const Value inner = value(part);
      if (has_variables(inner) || type_of(inner) == Type::odd_number)
        wrong_type("a constant", inner, "write `{{` for a brace");
      const std::string shown = plain_text(inner, limit_.most());
      limit_.check(text.size(), shown.size(), "bytes in a string");
      text += shown;
    });
  }
  return make_string(node.child_count > 1 ? sources::to_nfc(text) : std::move(text));
}

Value Evaluator::list(const Node& node) {
  std::vector<Value> items;
  if (node.kind == Kind::comprehension) {
    for_each_pass(tree_->child(node, 1), [&] { items.push_back(value(tree_->child(node, 0))); });
  } else {
    items.reserve(node.child_count);
    for (const Node& item : tree_->children(node)) items.push_back(value(item));
  }
  return at(node, [&] { return make_list(std::move(items), limit_); });
}

Value Evaluator::sum(const Node& node) {
  return at(node, [&] {
    Value result = value(tree_->child(node));
    for (const Node& operand : tree_->children(node).subspan(1))
      result = add(operand.joiner, result, value(operand), limit_);
    check_time_before_work_on(result);
    return result;
  });
}

// `x[i, j]` with every index given is most of what models say, and needs no `Value` in between.
// Anything else, errors included, is left to `access`.
std::optional<Term> Evaluator::array_member(const Node& node) {
  const Node& base = tree_->child(node, 0);
  const Node& subscript = tree_->child(node, 1);
  if (meaning(base).kind != Meaning::Kind::array || node.child_count != 2 ||
      subscript.kind != Kind::subscript)
    return std::nullopt;
  const Array& array = program_.names.array(ArrayId{meaning(base).number});
  if (subscript.child_count != array.dimensions.size()) return std::nullopt;
  std::size_t variable = index(array.first);
  const Node* key = &tree_->child(subscript);
  for (const Dimension& dimension : array.dimensions) {
    const List& keys = *dimension.keys;
    const Value* const known = keys.range_start() ? nullptr : stored(*key);
    const auto position = keys.range_start() ? keys.find(integer(*key))
                          : known != nullptr ? keys.find(*known)
                                             : keys.find(value(*key));
    if (!position) return std::nullopt;
    variable += *position * dimension.stride;
    ++key;
  }
  return Term(Literal(id_at<Variable>(variable)));
}

Value Evaluator::access(const Node& node) {
  if (const auto member = array_member(node)) return *member;
  Value result;
  const Value* container = stored(tree_->child(node));
  if (container == nullptr) container = &(result = value(tree_->child(node)));
  for (const Node& selector : tree_->children(node).subspan(1)) {
    for (const Node& key : tree_->children(selector)) {
      const Value key_value =
          selector.kind == Kind::member ? make_string(std::string(tree_->text(key))) : value(key);
      result = at(key, [&] { return element_of(*container, key_value, program_.names); });
      container = &result;
    }
  }
  return result;
}

Term Evaluator::connective(const Node& node) {
  const std::size_t first = operands_.size();
  for (const Node& operand : tree_->children(node)) {
    operands_.push_back(formula(operand));
    if (node.kind != Kind::exclusive && operands_.back().is(node.kind == Kind::disjunction)) break;
  }
  const auto terms = std::span(operands_).subspan(first);
  Term result{};
  if (node.kind == Kind::exclusive) {
    result = circuit_.parity(terms);
  } else {
    result = node.kind == Kind::conjunction ? circuit_.all(terms) : circuit_.any(terms);
  }
  operands_.resize(first);
  return result;
}

Term Evaluator::implication(const Node& node) {
  const Term left = formula(tree_->child(node, 0));
  const Node& right = tree_->child(node, 1);
  if (right.joiner == Operator::iff) return ~circuit_.differ(left, formula(right));
  return left.is(false) ? Term::constant(true) : circuit_.implies(left, formula(right));
}

Term Evaluator::comparison(const Node& node) {
  const Operator op = tree_->child(node, 1).joiner;
  const Node& first = tree_->child(node, 0);
  const Node& second = tree_->child(node, 1);
  // A loop's condition mostly compares integers, which need no `Value`.
  if (is_plainly_integer(first) &&
      (op == Operator::in ? second.kind == Kind::range : is_plainly_integer(second))) {
    const std::int64_t number = integer(first);
    if (op != Operator::in) return Term::constant(stands_in_order(op, number, integer(second)));
    const std::int64_t least = integer(tree_->child(second, 0));
    const std::int64_t greatest = integer(tree_->child(second, 1));
    return Term::constant(at(second, [&] { return range_length(least, greatest); }) > 0 &&
                          number >= least && number <= greatest);
  }
  const Value left = value(first);
  const Value right = value(second);
  check_time_before_work_on(left);
  const Term result = at(node, [&] { return compare(op, left, right, circuit_); });
  if (meaning(node).kind == Meaning::Kind::beside &&
      (type_of(left) == Type::formula || type_of(right) == Type::formula)) {
    reject_bare_comparison(node);
  }
  return result;
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
