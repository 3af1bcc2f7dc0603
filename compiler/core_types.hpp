#pragma once

#include "grammar/tsat/syntax.hpp"
#include "runtime/encoding/clause_writer.hpp"
#include "sources/diagnostic.hpp"
#include "sources/options.hpp"
#include "sources/source.hpp"

namespace tsat::compiler {

// The words of the layers below that every front end speaks.
using runtime::Buffer, runtime::Control, runtime::Formula, runtime::Pair;
using runtime::ClauseWriter, runtime::Int128, runtime::SizeBudget;
using runtime::ConstraintId, runtime::Literal, runtime::Variable;
using runtime::id_at, runtime::index, runtime::none;
using sources::abridged, sources::abridged_at_start, sources::counted, sources::grouped;
using sources::append_json_string, grammar::spell_name;
using sources::Diagnostic, sources::error_at, sources::file_error, sources::InputError;
using sources::ErrorKind, sources::option;
using sources::Offset, sources::Position, sources::Source, sources::SourcePtr, sources::Span;

/// A statement must hold, is only wished for, or is to be made as good as it can be. Each kind has
/// ids of its own.
enum class Role : std::uint8_t { constraint, wish, objective };
inline constexpr std::array roles{Role::constraint, Role::wish, Role::objective};

}  // namespace tsat::compiler
