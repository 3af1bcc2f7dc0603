// What all the questions of a model have in common.
#pragma once

#include "api/state.hpp"
#include "compiler/assumptions.hpp"
#include "runtime/questions/tidy.hpp"

namespace tsat {

Answer answer_of(const Model::State& model, report::Answer answer);

/// A question that is stopped has the answer `Unknown`.
Answer ask(Model::State& model, const std::function<report::Answer()>& question);

compiler::Assumptions lower_assumptions(Model::State& model, std::span<const Literal> literals,
                                        std::span<const std::string> formulas);
/// A model of its own, with the same control.
std::unique_ptr<Model::State> with_assumptions(const Model::State& model,
                                               const compiler::Assumptions& assumptions);

/// Asks `question` about a solution, or answers as `solve` does if there is none.
Answer ask_if_satisfiable(Model::State& model, bool explain, const Sink& proof,
                          const std::function<report::Answer(runtime::Assignment)>& question,
                          runtime::Tidying tidying = runtime::Tidying::as_found);

compiler::Configuration read_configuration(Model::State& model, const SolutionFile& file,
                                           compiler::Fit fit);

}  // namespace tsat
