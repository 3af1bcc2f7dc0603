// Errors, with the loop values and a way out.

#include <fmt/format.h>

#include "compiler/language/evaluator.hpp"
#include "compiler/language/lists.hpp"
#include "compiler/language/type_errors.hpp"

namespace tsat::compiler {

// No variable is ever null, so a cell that was left empty by mistake would decide the rule.
void Evaluator::check_for_empty_cell(const Node& comparison, const Node& side, const Value& value,
                                     const Value& other) const {
  const bool is_empty_cell =
      type_of(value) == Type::null && cells_.was_empty(*tree().source, side.span.begin);
  if (is_empty_cell && has_variables(other) && type_of(other) != Type::lookup &&
      type_of(other) != Type::list)
    fail(comparison, UnplacedError("cannot compare a variable with null",
                                   "fill the cell in, or first test it with `!= null`"));
}

void Evaluator::fail(const Node& node, const UnplacedError& error) const {
  Diagnostic diagnostic =
      error_at(*tree().source, node.span, error.message, error.hint).as(error.kind());
  std::string values;
  for (const auto& [loop_name, loop_value] : loop_values()) {
    const auto* const row = std::get_if<ObjectPtr>(&loop_value);
    values += fmt::format("{}{} = {}", values.empty() ? "with " : ", ", loop_name,
                          row != nullptr && (*row)->values->shape().is_row
                              ? "the row at " + (*row)->values->place()
                              : source_text(loop_value, 60));
  }
  if (std::string note = cells_.note_on(tree(), node.span, error.message); !note.empty())
    diagnostic.notes.push_back(std::move(note));
  if (!values.empty()) diagnostic.notes.push_back(std::move(values));
  if (error.is_limit) throw LimitError(std::move(diagnostic));
  throw InputError(std::move(diagnostic));
}

void Evaluator::reject_as_formula(const Node& node, const Value& found) {
  const auto hint = [&]() -> std::string {
    switch (type_of(found)) {
      case Type::array:
      case Type::list: return "pick one with `[…]`, or wrap it in `all(…)` or `any(…)`";
      case Type::sum: return "compare it with something: `count(…) <= 2`";
      case Type::integer_variable:
      case Type::string_variable:
      case Type::lookup:
      case Type::integer: return "compare it with something; to negate a comparison, write `!(…)`";
      case Type::string:
        return node.kind == Kind::string
                   ? "a label ends in a colon, and a name with spaces goes in backticks"
                   : "";
      case Type::null:
      case Type::boolean:
      case Type::object:
      case Type::odd_number:
      case Type::formula: break;
    }
    return "";
  };
  at(node, [&] { wrong_type("something that is true or false", found, hint()); });
  std::terminate();  // `wrong_type` has thrown
}

void Evaluator::reject_bare_comparison(const Node& node) const {
  const Node& whole = tree().nodes[meaning(node).number];
  const auto text = [&](Offset begin, Offset end) {
    const std::string spelled = tree().spelling({begin, end});
    return abridged(spelled.substr(spelled.starts_with(' ') ? 1 : 0));
  };
  const Span left = tree().child(node, 0).span;
  const Span right = tree().child(node, 1).span;
  const auto side = [&](Offset begin, Offset end, bool is_compound) {
    return is_compound ? "(" + text(begin, end) + ")" : text(begin, end);
  };
  const bool has_before = whole.span.begin < left.begin;
  const bool has_after = right.end < whole.span.end;
  const std::string tight =
      fmt::format("{}({}){}{}", text(whole.span.begin, left.begin), text(left.begin, right.end),
                  has_after ? " " : "", text(right.end, whole.span.end));
  const std::string loose =
      fmt::format("{} {} {}", side(whole.span.begin, left.end, has_before),
                  tree().child(node, 1).joiner == grammar::Operator::equal ? "==" : "!=",
                  side(right.begin, whole.span.end, has_after));
  fail(whole, UnplacedError("this comparison of formulas can be read in two ways",
                            fmt::format("write `{}` or `{}`", loose, tight)));
}

}  // namespace tsat::compiler
