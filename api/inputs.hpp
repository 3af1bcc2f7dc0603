// Which front end reads a source.
#pragma once

#include "api/tsat/tsat.hpp"
#include "compiler/program_builder.hpp"

namespace tsat {

InputKind kind_of(const sources::Source& source, const InputOptions& options);

/// Adds an input of any kind but `tsat`.
void add_foreign(compiler::ProgramBuilder& builder, const sources::SourcePtr& source,
                 InputKind kind, const InputOptions& options);

/// Throws an `UnplacedError` at a file that `include` cannot take.
void check_is_model(const sources::Source& source);

}  // namespace tsat
