#pragma once

#include <vector>

#include "grammar/core_types.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::grammar {

/// One run reports at most this many errors.
constexpr std::size_t most_errors = 20;

/// Parses up to `count` top-level statements from `offset` into `tree`, and returns where the next
/// starts. A statement with a syntax error adds to `errors` and becomes a `broken` node.
Offset parse_statements(const Source& source, Offset offset, std::size_t count, Tree& tree,
                        std::vector<Diagnostic>& errors);

/// Parses a source that is one expression, as a constraint. Throws `InputError`.
Tree parse_expression(const Source& source);

}  // namespace tsat::grammar
