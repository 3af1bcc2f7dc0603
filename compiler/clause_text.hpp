#pragma once

#include <optional>
#include <string>

#include "compiler/program.hpp"

namespace tsat::compiler {

/// A constraint that has no helpers, spelled in the language from its clauses: `Wifi -> Network`.
std::string spell_clauses(const Program& program, ConstraintId id);

/// What stands round the expression of a statement that is no plain constraint.
struct Framing {
  std::string_view before{};
  std::string after{};
};

/// A whole statement, with its line end.
std::string spell_statement(const std::optional<std::string>& label, std::string_view expression,
                            const Framing& framing = {});

/// Fills in the text and the flat source of a constraint that is one clause, as far as they are
/// wanted.
void describe_clause(const OriginQuery& query, ConstraintId id, Origin& origin);

}  // namespace tsat::compiler
