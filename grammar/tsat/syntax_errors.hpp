#pragma once

#include <optional>

#include "grammar/core_types.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::grammar {

/// What the parser needed and did not find.
enum class Expected : std::uint8_t {
  expression,
  operand,
  name,
  in,
  equals,
  colon,
  brace,
  else_value,
  closing_bracket,
  quote,
  backtick,
  end_of_statement,
  end_of_declaration,
  end_of_block,
  less_nesting,
};

struct Surroundings {
  Offset at;
  Offset previous_end;           ///< of the last token that was read
  std::optional<Offset> opener;  ///< the innermost open bracket
};

/// Looks at the text to guess what was meant, and says how to write that.
Diagnostic syntax_error(const Source& source, Expected expected, const Surroundings& where);

/// For three or more operands of an operator that does not chain.
Diagnostic chain_error(const Tree& tree, Kind kind, std::span<const Node> operands);

}  // namespace tsat::grammar
