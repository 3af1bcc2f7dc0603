#include "api/asking.hpp"

#include "runtime/engine/decide.hpp"

namespace tsat {
namespace {

// A sum is no DRAT proof, and a search may take far longer. The verdict stands without it.
void prove_by_search(Model::State& model, const Sink& proof) {
  try {
    model.control.enter(runtime::Phase::proving);
    runtime::find_verdict(model.program->formula, model.control, proof, runtime::Counting::off);
  } catch (const runtime::Stopped&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace

Answer answer_of(const Model::State& model, report::Answer answer) {
  return Answer(std::make_shared<Answer::State>(Answer::State{model.program, std::move(answer)}));
}

compiler::Assumptions lower_assumptions(Model::State& model, std::span<const Literal> literals,
                                        std::span<const std::string> formulas) {
  const compiler::Program& program = *model.program;
  std::vector<runtime::Literal> facts;
  facts.reserve(literals.size());
  for (const Literal literal : literals)
    facts.push_back(to_inner(literal, program.formula.user_variables()));
  if (!model.circuit) model.circuit = program.circuit;
  return compiler::lower_assumptions(program, *model.circuit, std::move(facts), formulas,
                                     model.control);
}

std::unique_ptr<Model::State> with_assumptions(const Model::State& model,
                                               const compiler::Assumptions& assumptions) {
  auto copy = std::make_unique<Model::State>();
  copy->program = compiler::with_assumptions(model.program, assumptions);
  copy->warnings = model.warnings;
  copy->control = model.control;
  copy->reader = model.reader;
  return copy;
}

Answer ask(Model::State& model, const std::function<report::Answer()>& question) {
  return guarded("tsat", [&] {
    try {
      model.control.enter(runtime::Phase::solving);
      model.control.check();
      return answer_of(model, question());
    } catch (const runtime::Stopped&) {
      return answer_of(model, report::Unknown{model.control.phase()});
    }
  });
}

Answer ask_if_satisfiable(Model::State& model, bool explain, const Sink& proof,
                          const std::function<report::Answer(runtime::Assignment)>& question,
                          runtime::Tidying tidying) {
  return ask(model, [&]() -> report::Answer {
    const runtime::Formula& formula = model.program->formula;
    auto [solution, clues] = tidying == runtime::Tidying::tidy
                                 ? runtime::find_tidy_verdict(formula, model.control, proof)
                                 : runtime::find_verdict(formula, model.control, proof);
    if (solution) return question(std::move(*solution));
    const bool lacks_proof = proof && !clues.shortage.empty();
    report::Unsatisfiable answer;
    if (explain)
      answer.conflict = runtime::explain_conflict(formula, model.control, std::move(clues));
    if (lacks_proof) prove_by_search(model, proof);
    return answer;
  });
}

compiler::Configuration read_configuration(Model::State& model, const SolutionFile& file,
                                           compiler::Fit fit) {
  return compiler::read_configuration(model.program->names,
                                      *load(file, model.reader, model.control), fit, model.control);
}

}  // namespace tsat
