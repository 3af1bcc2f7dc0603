#include "compiler/language/declarations.hpp"

#include <fmt/format.h>

#include "compiler/language/indexing.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/language/lone_expression.hpp"
#include "compiler/language/shows.hpp"
#include "compiler/language/user_function.hpp"
#include "compiler/logic/definitions.hpp"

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
  if (statement.kind == Kind::variables) {
    declare_variables(statement);
  } else if (statement.kind == Kind::param) {
    declare_parameter(statement);
  } else if (statement.kind == Kind::enumeration) {
    declare_enum(statement);
  } else if (statement.kind == Kind::show) {
    for (const Node& item : tree.children(statement)) add_show(builder_, evaluator_, item);
  } else if (defines_function(statement)) {
    define_function(statement);
  } else {
    define(tree.child(statement, 0), {evaluator_.value(tree.child(statement, 1))});
  }
}

void Declarations::define(const Node& name, Constant constant) {
  if (!resolver_.check_new(name)) return;
  std::vector<Constant>& constants = builder_.program().constants;
  builder_.names().add_symbol(
      evaluator_.tree().text(name),
      {Symbol::Kind::constant, static_cast<std::uint32_t>(constants.size())}, place(name));
  constants.push_back(std::move(constant));
}

void Declarations::define_function(const Node& let) {
  const Tree& tree = evaluator_.tree();
  const Node& name = tree.child(let);
  if (!resolver_.check_new(name)) return;
  auto& defined = builder_.program().functions;
  defined.push_back(std::make_shared<UserFunction>(*tree.source, let.span.begin, builder_.names()));
  builder_.names().add_symbol(
      tree.text(name), {Symbol::Kind::function, static_cast<std::uint32_t>(defined.size() - 1)},
      place(name));
}

bool Declarations::is_enum_member(std::string_view name) const {
  const auto symbol = builder_.names().find(name);
  return symbol && symbol->kind == Symbol::Kind::constant &&
         builder_.program().constants[symbol->number].kind == Constant::Kind::enum_member;
}

bool Declarations::are_enum_members(const List& keys) const {
  if (keys.shape().types != type_bit(Type::string)) return false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!is_enum_member(plain_text(keys.at(i)))) return false;
  }
  return true;
}

void Declarations::declare_variables(const Node& statement) {
  auto declarators = evaluator_.tree().children(statement);
  const Domain* domain = nullptr;
  if (declarators.back().kind == Kind::domain) {
    const Node& expression = evaluator_.tree().child(declarators.back());
    const ListPtr values = evaluator_.at(
        expression, [&] { return domain_values(evaluator_.value(expression), builder_.limit()); });
    domain = builder_.names().add_domain({values, are_enum_members(*values)});
    declarators = declarators.first(declarators.size() - 1);
  }
  for (const Node& declarator : declarators)
    evaluator_.at(declarator, [&] { declare_variable(declarator, domain); });
}

void Declarations::declare_variable(const Node& declarator, const Domain* domain) {
  const Tree& tree = evaluator_.tree();
  const Node& name = tree.child(declarator);
  if (!resolver_.check_new(name)) return;
  if (declarator.child_count == 1) {
    if (domain != nullptr) check_domain(tree.text(name), 1, *domain);
    const Variable first = builder_.add_plain_variable(tree.text(name), place(name), domain);
    if (domain != nullptr) define_domain(builder_.writer(), {first, domain});
    return;
  }
  if (declarator.child_count > grammar::deepest_nesting)
    throw UnplacedError(
        fmt::format("this goes past the limit of {} dimensions", grammar::deepest_nesting - 1), {},
        true);
  Array array{.name = std::string(tree.text(name)), .dimensions = {}, .domain = domain};
  for (const Node& node : tree.children(declarator).subspan(1)) {
    const ListPtr keys = evaluator_.at(
        node, [&] { return dimension_keys(evaluator_.value(node), builder_.limit()); });
    array.dimensions.push_back({keys, are_enum_members(*keys)});
  }
  builder_.lay_out(array);
  if (domain != nullptr && array.size() > 0) check_domain(array.name, array.size(), *domain);
  array.first = builder_.add_array(array, place(name));
  for (std::size_t i = 0; i < array.size() && domain != nullptr; ++i)
    define_domain(builder_.writer(), array.member(i));
}

void Declarations::check_domain(std::string_view name, std::size_t members,
                                const Domain& domain) const {
  if (domain.size() == 0)
    throw UnplacedError(fmt::format("`{}` has no value to take", abridged(name)),
                        "its domain is empty; a range counts upwards, as in `0..9`");
  try {
    builder_.check_variables(domain.bits());
    builder_.check_variables(members * domain.bits());
  } catch (UnplacedError& error) {
    error.message =
        fmt::format("the domain of `{}` is too wide: {}{} take a yes/no variable each, and {}",
                    abridged(name), members == 1 ? "" : grouped(members) + " times ",
                    counted(domain.size(), "value"), error.message);
    error.hint = "count in larger units, narrow the range, or name a total with `let`" +
                 (error.hint.empty() ? "" : "; " + error.hint);
    throw;
  }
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
  const bool has_domain =
      statement.child_count > 1 && tree.child(statement, 1).kind == Kind::domain;
  const bool has_default = statement.child_count > (has_domain ? 2 : 1);
  Value value;
  if (const auto* const expression = std::get_if<SourcePtr>(&given)) {
    value = evaluate_definition(tree.text(name), **expression);
  } else if (const auto* const datum = std::get_if<Value>(&given)) {
    value = *datum;
  } else if (has_default) {
    value = evaluator_.value(tree.last_child(statement));
  } else {
    throw InputError(error_at(*tree.source, name.span,
                              fmt::format("the parameter `{}` has no value", tree.text(name)),
                              fmt::format("give it one with `{}` or `{}`",
                                          option("Builder::define", {tree.text(name), "…"}),
                                          option("Builder::add_data_file", {"FILE"})))
                         .as(ErrorKind::usage));
  }
  if (has_variables(value))
    evaluator_.fail(statement,
                    UnplacedError("a parameter must be a constant", "name a formula with `let`"));
  if (has_domain) {
    const Node& domain = tree.child(tree.child(statement, 1));
    const ListPtr allowed = evaluator_.at(domain, [&] {
      return items_of(evaluator_.value(domain), builder_.names(), builder_.limit());
    });
    evaluator_.at(name, [&] { check_among(tree.text(name), value, *allowed); });
  } else if (has_default) {
    check_like_default(name, tree.last_child(statement), value);
  }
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
