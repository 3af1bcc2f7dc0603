#include "compiler/language/lone_expression.hpp"

#include "compiler/language/evaluator.hpp"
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

Literal parse_literal(const Program& program, std::string name, std::string text) {
  const Source source(std::move(name), std::move(text));
  Circuit circuit = program.circuit;
  Control unlimited;
  const Value value =
      evaluate_lone_expression(program, circuit, source, SizeLimit(small_job), unlimited,
                               "`" + option("Model::solve") + "` shows the model's variables");
  if (const auto* const term = std::get_if<Term>(&value); term != nullptr && term->is_literal())
    return term->literal();
  std::string hint = "write `x`, `!x` or `x[i]`";
  if (const auto* const number = std::get_if<std::int64_t>(&value)) {  // as in DIMACS
    const auto variables = static_cast<std::int64_t>(program.formula.user_variables());
    if (*number != 0 && *number >= -variables && *number <= variables) {
      hint = "did you mean `" +
             program.names.spell(Literal::from_number(static_cast<std::int32_t>(*number))) + "`?";
    }
  }
  throw InputError(error_at(
      source, {0, source.size()},
      "expected one variable or its negation, found " + std::string(type_name(type_of(value))),
      hint));
}

}  // namespace tsat::compiler
