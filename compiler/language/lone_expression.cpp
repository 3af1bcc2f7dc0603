#include "compiler/language/lone_expression.hpp"

#include <fmt/format.h>

#include "compiler/language/evaluator.hpp"
#include "compiler/logic/lowering.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {

Value evaluate_lone_expression(const Program& program, Circuit& circuit, const Source& source,
                               SizeLimit limit, Control& control,
                               std::string_view undeclared_hint) {
  const Tree tree = grammar::parse_expression(source);
  const Node& expression = tree.child(tree.roots().front());
  std::vector<Diagnostic> errors;
  Resolver resolver(program.names, &errors);
  resolver.begin(tree);
  if (!resolver.resolve(expression, undeclared_hint)) throw InputError(std::move(errors));
  Evaluator evaluator(program, circuit, limit, control);
  evaluator.begin(tree, resolver);
  return evaluator.value(expression);
}

namespace {

Value evaluate_question(const Program& program, Circuit& circuit, const Source& source,
                        Control& control) {
  return evaluate_lone_expression(program, circuit, source, program.limit, control,
                                  "`" + option("Model::solve") + "` shows the model's variables");
}

[[noreturn]] void reject(const Program& program, const Source& source, std::string_view wanted,
                         const Value& found, std::string hint) {
  if (const auto* const number = std::get_if<std::int64_t>(&found)) {  // as in DIMACS
    const auto variables = static_cast<std::int64_t>(program.formula.user_variables());
    if (*number != 0 && *number >= -variables && *number <= variables)
      hint = "did you mean `" +
             program.names.spell(Literal::from_number(static_cast<std::int32_t>(*number))) + "`?";
  }
  throw InputError(error_at(source, {0, source.size()},
                            fmt::format("expected {}, found {}", wanted, type_name(type_of(found))),
                            hint));
}

std::optional<Literal> as_literal(const Program& program, const Circuit& circuit, Term term) {
  if (term.is_literal()) return term.literal();
  if (!term.is_gate() || circuit.gate(term).form != Gate::Form::equality) return std::nullopt;
  const auto bit = program.names.equality_above(circuit.gate(term).variables[0]);
  return bit ? std::optional(Literal(*bit, term.negated())) : std::nullopt;
}

}  // namespace

void check_for_bare_name(const Names& names, const Source& source) {
  const Span span{source.text().starts_with('!') ? 1U : 0U, source.size()};
  std::string_view name = source.text(span);
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
    name = name.substr(1, name.size() - 2);
  const auto symbol = names.find(name);
  if (!symbol || symbol->kind != Symbol::Kind::variable || spell_name(name) == source.text(span))
    return;
  Diagnostic error = error_at(source, span, "this is not how a formula spells that name",
                              "write " + spell_name(name));
  error.fix = spell_name(name);
  throw InputError(std::move(error).as(ErrorKind::name));
}

Term evaluate_formula(const Program& program, Circuit& circuit, const Source& source,
                      Control& control) {
  try {
    const Value value = evaluate_question(program, circuit, source, control);
    if (const auto* const term = std::get_if<Term>(&value)) return *term;
    reject(program, source, "something that is true or false", value,
           "write `x`, `!x[i]` or `n >= 3`");
  } catch (const InputError&) {
    check_for_bare_name(program.names, source);
    throw;
  }
}

Literal parse_literal(const Program& program, std::string name, std::string text) {
  const Source source(std::move(name), std::move(text));
  Circuit circuit = program.circuit;
  Control unlimited;
  const Value value = evaluate_question(program, circuit, source, unlimited);
  const auto* const term = std::get_if<Term>(&value);
  if (const auto literal = term != nullptr ? as_literal(program, circuit, *term) : std::nullopt)
    return *literal;
  reject(program, source, "one variable or its negation", value,
         "write `x`, `!x`, `x[i]`, `n >= 3` or `s == \"a\"`");
}

Declared parse_variable(const Program& program, std::string name, std::string text) {
  const Source source(std::move(name), std::move(text));
  Circuit circuit = program.circuit;
  Control unlimited;
  const Value value = evaluate_question(program, circuit, source, unlimited);
  if (const auto* const variable = std::get_if<Declared>(&value)) return *variable;
  if (const auto* const term = std::get_if<Term>(&value);
      term != nullptr && term->is_literal() && !term->negated()) {
    if (const Declared variable = program.names.declared(term->literal().variable());
        variable.domain == nullptr)
      return variable;
  }
  reject(program, source, "one variable", value, "write `x` or `x[i]`");
}

Goal goal_of(const Program& program, Literal literal) {
  Goal goal{literal};
  goal.denial.add_variables(program.formula.user_variables());
  goal.denial.add_fact(~literal);
  return goal;
}

Goal parse_goal(const Program& program, std::string name, std::string text, Control& control) {
  const Source source(std::move(name), std::move(text));
  Circuit circuit = program.circuit;
  const Term term = evaluate_formula(program, circuit, source, control);
  const Tree tree = grammar::parse_expression(source);
  Goal goal{std::nullopt, tree.spelling(tree.roots().front().span)};
  if (const auto literal = as_literal(program, circuit, term)) {
    Goal plain = goal_of(program, *literal);
    // At the end of its domain `n == 1` is the bound `n <= 1`, which is not what was asked.
    if (program.names.declared(literal->variable()).is_integer() &&
        goal.text != program.names.spell(*literal))
      plain.text = goal.text;
    return plain;
  }

  goal.denial.add_variables(program.formula.user_variables());
  SizeBudget budget = program.limit.budget(control);
  located(source, {0, source.size()},
          [&] { Lowering(circuit, program.names, {goal.denial, budget}).lower(~term); });
  goal.denial.seal();
  return goal;
}

}  // namespace tsat::compiler
