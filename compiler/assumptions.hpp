// Constraints that are added to a finished program, for some questions only.
#pragma once

#include "compiler/program.hpp"

namespace tsat::compiler {

struct Assumptions {
  std::vector<Literal> literals;
  std::vector<SourcePtr> texts;
  Formula formula;  ///< a constraint for each literal, and then for each text
};

/// It costs what they add. `circuit` is a copy of the program's, to work in.
Assumptions lower_assumptions(const Program& program, Circuit& circuit,
                              std::vector<Literal> literals, std::span<const std::string> formulas,
                              Control& control);

/// A copy of the program, with each as an input of its own.
std::shared_ptr<const Program> with_assumptions(std::shared_ptr<const Program> program,
                                                const Assumptions& assumptions);

}  // namespace tsat::compiler
