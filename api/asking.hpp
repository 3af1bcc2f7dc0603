// What all the questions of a model have in common.
#pragma once

#include "api/state.hpp"

namespace tsat {

/// Does what is left of an answer once someone looks at it.
using Finisher = std::function<void(report::Answer&)>;

Answer answer_of(const Model::State& model, report::Answer answer, Finisher finish = {});

/// A question that is stopped has the answer `Unknown`.
Answer ask(Model::State& model, const std::function<report::Answer()>& question,
           Finisher finish = {});

/// Asks `question` about a solution, or answers as `solve` does if there is none.
Answer ask_if_satisfiable(Model::State& model, bool explain, const Sink& proof,
                          const std::function<report::Answer(runtime::Assignment)>& question);

compiler::Configuration read_configuration(Model::State& model, const SolutionFile& file,
                                           compiler::Fit fit);

}  // namespace tsat
