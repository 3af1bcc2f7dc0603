#include "compiler/language/declarations.hpp"

#include <fmt/format.h>

#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/language/lone_expression.hpp"

namespace tsat::compiler {
namespace {

void check_among(std::string_view parameter, const Value& value, const List& allowed) {
  if (allowed.find(value)) return;
  throw UnplacedError(fmt::format("`{}` cannot be {}", parameter, source_text(value, 40)),
                      hint_for_key(allowed, value, "its values are"));
}

}  // namespace

void Declarations::run(const Node& statement) {
  const Tree& tree = evaluator_.tree();
  switch (statement.kind) {
    case Kind::variables:
      for (const Node& declarator : tree.children(statement))
        evaluator_.at(declarator, [&] { declare_variable(declarator); });
      break;
    case Kind::let:
      define(tree.child(statement, 0), {evaluator_.value(tree.child(statement, 1))});
      break;
    case Kind::param: declare_parameter(statement); break;
    default: declare_enum(statement);
  }
}

void Declarations::define(const Node& name, Constant constant) {
  if (!resolver_.check_new(name)) return;
  std::vector<Constant>& constants = builder_.program().constants;
  builder_.names().add_constant(evaluator_.tree().text(name),
                                static_cast<std::uint32_t>(constants.size()), place(name));
  constants.push_back(std::move(constant));
}

bool Declarations::is_enum_member(std::string_view name) const {
  const auto symbol = builder_.names().find(name);
  return symbol && symbol->kind == Symbol::Kind::constant &&
         builder_.program().constants[symbol->number].kind == Constant::Kind::enum_member;
}

void Declarations::declare_variable(const Node& declarator) {
  const Tree& tree = evaluator_.tree();
  const Node& name = tree.child(declarator);
  if (!resolver_.check_new(name)) return;
  if (declarator.child_count == 1) {
    builder_.add_plain_variable(tree.text(name), place(name));
    return;
  }
  if (declarator.child_count > grammar::deepest_nesting) {
    throw UnplacedError(
        fmt::format("this goes past the limit of {} dimensions", grammar::deepest_nesting - 1), {},
        true);
  }
  Array array{.name = std::string(tree.text(name)), .dimensions = {}};
  for (const Node& node : tree.children(declarator).subspan(1)) {
    Dimension dimension{evaluator_.at(
        node, [&] { return dimension_keys(evaluator_.value(node), builder_.limit()); })};
    dimension.is_bare = dimension.keys->shape().types == type_bit(Type::string);
    for (std::size_t i = 0; dimension.is_bare && i < dimension.keys->size(); ++i) {
      dimension.is_bare = is_enum_member(plain_text(dimension.keys->at(i)));
    }
    array.dimensions.push_back(std::move(dimension));
  }
  builder_.add_array(std::move(array), place(name));
}

Value Declarations::evaluate_definition(std::string_view name, const Source& expression) {
  try {
    return evaluate_lone_expression(builder_.program(), builder_.program().circuit, expression,
                                    builder_.limit(), builder_.control(),
                                    "a string needs quotes here");
  } catch (InputError& error) {
    error.diagnostics.resize(1);
    error.diagnostics.front().notes.push_back(fmt::format(
        "write a string as {}, and a list as {}", option("Builder::define", {name, R"("eu-west")"}),
        option("Builder::define", {name, R"(["a", "b"])"})));
    throw;
  }
}

void Declarations::declare_parameter(const Node& statement) {
  const Tree& tree = evaluator_.tree();
  const Node& name = tree.child(statement);
  const auto given = parameters_.claim(tree.text(name));
  Value value;
  if (const auto* const expression = std::get_if<SourcePtr>(&given)) {
    value = evaluate_definition(tree.text(name), **expression);
  } else if (const auto* const datum = std::get_if<Value>(&given)) {
    value = *datum;
  } else if (statement.child_count == 2) {
    value = evaluator_.value(tree.child(statement, 1));
  } else {
    evaluator_.fail(name,
                    UnplacedError(fmt::format("the parameter `{}` has no value", tree.text(name)),
                                  fmt::format("give it one with `{}` or `{}`",
                                              option("Builder::define", {tree.text(name), "…"}),
                                              option("Builder::add_data_file", {"FILE.json"}))));
  }
  if (has_variables(value))
    evaluator_.fail(statement,
                    UnplacedError("a parameter must be a constant", "name a formula with `let`"));
  if (statement.child_count == 2) check_like_default(name, tree.child(statement, 1), value);
  define(name, {std::move(value)});
}

// A misspelt member would be a string like any other, and silently lose every rule about it.
void Declarations::check_like_default(const Node& name, const Node& fallback, const Value& value) {
  const Tree& tree = evaluator_.tree();
  const bool is_list = fallback.kind == Kind::list && fallback.child_count > 0;
  std::vector<Value> allowed;
  for (const Node& item : is_list ? tree.children(fallback) : std::span(&fallback, 1)) {
    if (item.kind != Kind::name || !is_enum_member(tree.text(item))) return;
    for (const Constant& constant : builder_.program().constants) {
      if (constant.kind != Constant::Kind::enumeration) continue;
      const List& members = *std::get<ListPtr>(constant.value);
      if (!members.find(evaluator_.value(item))) continue;
      for (std::size_t i = 0; i < members.size(); ++i) allowed.push_back(members.at(i));
    }
  }
  evaluator_.at(name, [&] {
    const ListPtr members =
        without_repeats(*make_list(std::move(allowed), builder_.limit()), builder_.limit());
    const ListPtr given = type_of(value) == Type::list ? std::get<ListPtr>(value)
                                                       : make_list({value}, builder_.limit());
    for (std::size_t i = 0; i < given->size(); ++i) {
      if (type_of(given->at(i)) != Type::null) check_among(tree.text(name), given->at(i), *members);
    }
  });
}

void Declarations::declare_enum(const Node& statement) {
  const Tree& tree = evaluator_.tree();
  const auto members = tree.children(statement).subspan(1);
  std::vector<Value> strings;
  for (const Node& member : members) {
    strings.push_back(make_string(std::string(tree.text(member))));
    if (!is_enum_member(tree.text(member)))
      define(member, {strings.back(), Constant::Kind::enum_member});
  }
  const ListPtr list =
      evaluator_.at(statement, [&] { return make_list(std::move(strings), builder_.limit()); });
  if (const auto repeat = list->first_repeat()) {
    evaluator_.fail(members[*repeat],
                    UnplacedError(fmt::format("`{}` is in this enum twice",
                                              abridged(tree.text(members[*repeat])))));
  }
  define(tree.child(statement), {list, Constant::Kind::enumeration});
}

}  // namespace tsat::compiler
