// Calls of built-in functions, and of those that `let` defines.

#include <fmt/format.h>

#include "compiler/language/evaluator.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/language/type_errors.hpp"
#include "compiler/language/user_function.hpp"

namespace tsat::compiler {
namespace {

// Gives a variable another value to the end of the scope.
template <typename Held>
class Override {
 public:
  Override(Held& place, Held value) : place_(place), before_(std::exchange(place, value)) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { place_ = before_; }

 private:
  Held& place_;
  Held before_;
};

// The innermost calls and the outermost tell the most.
void add_call_note(Diagnostic& error, std::string note) {
  constexpr std::size_t most_notes = 5;
  if (error.notes.size() == most_notes) error.notes.pop_back();
  error.notes.push_back(std::move(note));
}

}  // namespace

void Evaluator::note_no_members(const Node& call) {
  const bool is_named = call.child_count == 2 && tree().child(call, 1).kind != Kind::comprehension;
  remark_ =
      fmt::format("`{}` has no members",
                  abridged(tree().spelling(is_named ? tree().child(call, 1).span : call.span)));
}

// NOLINTBEGIN(misc-no-recursion): trees, values and calls each nest no deeper than a limit

template <typename Take>
void Evaluator::flatten(const Value& member, Take& take) {
  if (const auto* const slice = std::get_if<Slice>(&member)) {
    const Array& array = program_.names.array(slice->array);
    const std::size_t size = array.size(slice->depth);
    charge(size);
    for (std::size_t i = 0; i < size; ++i) take(value_of(array.member(i, slice->first)));
  } else if (const auto* const items = std::get_if<ListPtr>(&member)) {
    charge((*items)->size());
    for (std::size_t i = 0; i < (*items)->size(); ++i) flatten((*items)->at(i), take);
  } else {
    take(member);
  }
}

template <typename Take>
void Evaluator::for_each_member(std::span<const Node> arguments, Take take) {
  const auto take_in_time = [&](const Value& member) {
    workshop_.control.tick();
    take(member);
  };
  const auto take_all_of = [&](const Node& node) {
    at(node, [&] { flatten(value(node), take_in_time); });
  };
  for (const Node& argument : arguments) {
    if (argument.kind == Kind::comprehension) {
      for_each_pass(tree().child(argument, 1), [&] { take_all_of(tree().child(argument, 0)); });
    } else {
      take_all_of(argument);
    }
  }
}

Value Evaluator::call(const Node& node) {
  const auto [kind, number] = meaning(tree().child(node));
  if (kind == Meaning::Kind::builtin) return call_builtin(node, functions()[number]);
  if (kind == Meaning::Kind::local_function)
    return call_defined(node, frame_, tree().nodes[number]);
  const UserFunction& function = *program_.functions[number];
  std::vector<Value> locals(function.slots);
  return call_defined(node, {&function.tree, function.meanings.data(), locals.data()},
                      function.let());
}

Value Evaluator::call_builtin(const Node& node, const Function& function) {
  const auto arguments = tree().children(node).subspan(1);
  if (function.of_formulas != nullptr) {
    const Rewind members(operands_);
    for_each_member(arguments, [&](const Value& member) {
      if (!std::holds_alternative<Term>(member)) {
        wrong_type("something that is true or false", member,
                   function.name == "count" && type_of(member) == Type::integer_variable
                       ? "to add up integers, write `sum(…)`"
                       : "");
      }
      operands_.push_back(std::get<Term>(member));
    });
    if (members.added().empty()) note_no_members(node);
    return function.of_formulas(members.added(), workshop_.circuit);
  }
  if (function.of_values != nullptr) {
    std::vector<Value> members;
    bool folds = function.folds;
    for_each_member(arguments, [&](const Value& member) {
      constexpr std::size_t most_to_hold = 1024;
      if (folds && members.size() == most_to_hold)
        members = {function.of_values(members, workshop_)};
      folds = folds && !has_variables(member);
      members.push_back(member);
    });
    if (members.empty()) note_no_members(node);
    return at(node, [&] { return function.of_values(members, workshop_); });
  }
  if (arguments.size() != 1)
    fail(node, UnplacedError(fmt::format("`{}` takes one argument, not {}", function.name,
                                         arguments.size())));
  if (function.of_one == nullptr) return read_file(arguments.front());
  return at(arguments.front(),
            [&] { return function.of_one(value(arguments.front()), workshop_); });
}

Value Evaluator::read_file(const Node& path) {
  return at(path, [&] {
    const Value name = value(path);
    if (type_of(name) != Type::string) wrong_type("the name of a file", name);
    return program_.files->read(*tree().source, plain_text(name), program_.limit,
                                workshop_.control);
  });
}

Value Evaluator::call_defined(const Node& node, Frame callee, const Node& let) {
  const Node& list = callee.tree->child(let, 1);
  const auto parameters = callee.tree->children(list);
  const std::string_view function = tree().text(tree().child(node));
  if (node.child_count - 1 != parameters.size())
    fail(node,
         UnplacedError(fmt::format("`{}` takes {}, not {}", function,
                                   counted(parameters.size(), "argument"), node.child_count - 1)));
  std::vector<Value> arguments;
  for (const Node& argument : tree().children(node).subspan(1))
    arguments.push_back(value(argument));
  at(node, [&] { charge(1); });
  workshop_.control.tick();

  constexpr std::size_t deepest = 4 * grammar::deepest_nesting;
  const Override depth(depth_of_calls_,
                       depth_of_calls_ + callee.meanings[callee.tree->position_of(list)].number);
  if (depth_of_calls_ > deepest)
    fail(node,
         UnplacedError(fmt::format("these calls and their bodies nest past the limit of {} deep",
                                   grouped(deepest)),
                       {}, true));
  const Source& caller = *tree().source;
  try {
    const Override frame(frame_, callee);
    for (std::size_t i = 0; i < parameters.size(); ++i) bind(parameters[i], arguments[i]);
    return value(tree().child(let, 2));
  } catch (InputError& error) {
    std::string values;
    for (const Value& argument : arguments)
      values.append(values.empty() ? "" : ", ").append(source_text(as_shown(argument), 30));
    const Position place = sources::Locator(caller).locate(node.span.begin);
    add_call_note(error.diagnostics.front(),
                  fmt::format("in the call {}({}) at {}:{}:{}", function, values, caller.name(),
                              place.line, place.column));
    throw;
  }
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
