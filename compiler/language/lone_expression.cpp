#include "compiler/language/lone_expression.hpp"

#include "compiler/language/evaluator.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {

Value evaluate_lone_expression(const Program& program, Circuit& circuit, const Source& source,
                               SizeLimit limit) {
  const Tree tree = grammar::parse_expression(source);
  const Node& expression = tree.child(tree.roots().front());
  std::vector<Diagnostic> errors;
  Resolver resolver(program.names, &errors);
  resolver.begin(tree);
  if (!resolver.resolve(expression)) throw InputError(std::move(errors));
  Control unlimited;
  Evaluator evaluator(program, circuit, limit, unlimited);
  evaluator.begin(tree, resolver);
  return evaluator.value(expression);
}

Literal parse_literal(const Program& program, std::string name, std::string text) {
  const Source source(std::move(name), std::move(text));
  Circuit circuit = program.circuit;
  const Value value =
      evaluate_lone_expression(program, circuit, source, SizeLimit(SizeLimit::highest));
  if (const auto* const term = std::get_if<Term>(&value); term != nullptr && term->is_literal())
    return term->literal();
  throw InputError(error_at(
      source, {0, source.size()},
      "expected one variable or its negation, found " + std::string(type_name(type_of(value))),
      "write `x`, `!x` or `x[i]`"));
}

}  // namespace tsat::compiler
