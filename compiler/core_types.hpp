#pragma once

#include "grammar/diagnostic.hpp"
#include "grammar/source.hpp"
#include "grammar/tsat/syntax.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::compiler {

// The words of the layers below that every front end speaks.
using grammar::abridged, grammar::counted, grammar::grouped;
using grammar::append_json_string, grammar::spell_name;
using grammar::Diagnostic, grammar::error_at, grammar::file_error, grammar::InputError;
using grammar::Offset, grammar::Position, grammar::Source, grammar::SourcePtr, grammar::Span;
using runtime::Buffer, runtime::Control, runtime::Formula, runtime::Pair;
using runtime::ConstraintId, runtime::Literal, runtime::Variable;
using runtime::id_at, runtime::index, runtime::none;

/// A statement must hold, or is only wished for. Each kind has a formula and ids of its own.
enum class Role : std::uint8_t { constraint, wish };

}  // namespace tsat::compiler
