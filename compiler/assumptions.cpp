#include "compiler/assumptions.hpp"

#include "compiler/language/lone_expression.hpp"
#include "compiler/language/tsat_input.hpp"
#include "compiler/language/tsat_origins.hpp"
#include "compiler/logic/lowering.hpp"

namespace tsat::compiler {

Assumptions lower_assumptions(const Program& program, Circuit& circuit,
                              std::vector<Literal> literals, std::span<const std::string> formulas,
                              Control& control) {
  Assumptions assumptions{std::move(literals), {}, {}};
  assumptions.formula.add_variables(program.formula.user_variables());
  for (const Literal literal : assumptions.literals) assumptions.formula.add_fact(literal);
  SizeBudget budget = program.limit.budget(control);
  Lowering lowering(circuit, program.names, {assumptions.formula, budget});
  for (const std::string& text : formulas) {
    control.tick();
    circuit.truncate(program.circuit.size());
    const Source& source = *assumptions.texts.emplace_back(assumption_source(text));
    const Term formula = evaluate_formula(program, circuit, source, control);
    located(source, {0, source.size()}, [&] { lowering.lower(formula); });
  }
  assumptions.formula.seal();
  return assumptions;
}

std::shared_ptr<const Program> with_assumptions(std::shared_ptr<const Program> program,
                                                const Assumptions& assumptions) {
  auto copy = std::make_shared<Program>(*program);
  std::size_t next = copy->formula.constraints();
  const auto add_input = [&](const SourcePtr& text) {
    const auto origins = std::make_shared<TsatOrigins>(text, true);
    Input input{
        .name = text->name(), .is_assumption = true, .has_statements = false, .origins = origins};
    for (const Role role : roles) {
      const std::size_t first = role == Role::constraint ? next++ : copy->count(role);
      input.firsts.at(index(role)) = id_at<ConstraintId>(first);
      origins->checkpoints.at(index(role)).add(first, 0);
    }
    copy->inputs.push_back(std::move(input));
  };
  for (const Literal literal : assumptions.literals)
    add_input(assumption_source(program->names.spell(literal)));
  std::ranges::for_each(assumptions.texts, add_input);
  copy->formula.append(assumptions.formula);
  copy->original = std::move(program);
  return copy;
}

}  // namespace tsat::compiler
