// The text as a flat run of tokens, for where there is no tree to ask: in a broken statement.
#pragma once

#include <functional>

#include "grammar/core_types.hpp"

namespace tsat::grammar {

enum class TokenKind : std::uint8_t {
  name,  ///< plain, or with its backticks
  keyword,
  number,
  text,  ///< a stretch of a string between its `{…}` parts, with the quotes that it touches
  comment,
  line_break,
  opener,
  closer,
  symbol,  ///< an operator, or any other character
};

struct Token {
  TokenKind kind;
  Span span;
  bool in_string;  ///< a string is still open after it
};

/// Calls `visit` with each token from `offset` on, until it returns false. Any bytes will do: a
/// string or a backtick that is not closed ends with its line.
void for_each_token(const Source& source, Offset offset,
                    const std::function<bool(const Token&)>& visit);

/// The token that starts at `offset`, or all of a string. It is empty at the end of a line.
Span token_at(const Source& source, Offset offset);

}  // namespace tsat::grammar
