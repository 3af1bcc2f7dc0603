#pragma once

#include "compiler/language/parameters.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Adds the input that an `include` names, whatever its kind.
using Includer = std::function<void(const SourcePtr&)>;

/// Compiles a `.tsat` source. Throws one `InputError` with its errors, up to twenty.
void add_tsat(ProgramBuilder& builder, Parameters& parameters, const SourcePtr& source,
              const Includer& include);

/// Compiles a source that is one formula, which explanations cite by the source's name alone.
void add_assumption(ProgramBuilder& builder, const SourcePtr& source);

inline SourcePtr assumption_source(std::string formula) {
  return std::make_shared<Source>("--assume", std::move(formula));
}

}  // namespace tsat::compiler
