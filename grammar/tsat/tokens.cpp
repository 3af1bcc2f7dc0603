#include "grammar/tsat/tokens.hpp"

#include <cassert>
#include <vector>

#include "grammar/tsat/rules.hpp"

namespace tsat::grammar {
namespace {

// The grammar's rules, but that they pass over what the parser would refuse.
struct LooseText : peg::star<peg::sor<rules::Characters, peg::one<'\\', '}'>>> {};
struct LooseBackticked
    : peg::seq<peg::one<'`'>, peg::opt<rules::NameCharacters>, peg::opt<peg::one<'`'>>> {};

class Tokenizer {
 public:
  Tokenizer(const Source& source, Offset offset)
      : source_(source), in_(input_from(source, offset)), builder_(source, no_tree_, no_errors_) {}

  std::optional<Token> next() {
    if (!in_text()) take<Blanks>();
    if (in_.empty()) return std::nullopt;
    const Offset begin = here();
    const TokenKind kind = in_text() ? read_text() : read_code();
    assert(here() > begin || kind == TokenKind::text);
    return Token{kind, {begin, here()}, !open_braces_.empty()};
  }

 private:
  template <typename Rule>
  bool take() {
    return rules::matches<Rule>(in_, builder_);
  }
  Offset here() const { return builder_.offset(in_.current()); }
  bool in_text() const { return !open_braces_.empty() && open_braces_.back() == 0; }

  TokenKind read_text() {
    if (take<peg::seq<peg::not_at<rules::Characters>, peg::one<'{'>>>()) {
      ++open_braces_.back();
      return TokenKind::opener;
    }
    return finish_text();
  }

  TokenKind finish_text() {
    take<LooseText>();
    if (take<peg::one<'"'>>()) {
      open_braces_.pop_back();
    } else if (!take<peg::at<peg::one<'{'>>>()) {
      open_braces_.clear();  // its quote may have been meant to close a string round it
    }
    return TokenKind::text;
  }

  TokenKind read_code() {
    if (take<LineBreak>()) return TokenKind::line_break;
    if (take<rules::Comment>()) return TokenKind::comment;
    if (take<Digits>()) return TokenKind::number;
    if (take<peg::sor<rules::UnreservedWord, LooseBackticked>>()) return TokenKind::name;
    if (take<rules::Word>()) return TokenKind::keyword;
    if (take<peg::one<'"'>>()) {
      open_braces_.push_back(0);
      return finish_text();
    }
    const char first = in_.peek_char();
    if (take<peg::one<'(', '[', '{'>>()) {
      if (first == '{' && !open_braces_.empty()) ++open_braces_.back();
      return TokenKind::opener;
    }
    if (take<peg::one<')', ']', '}'>>()) {
      if (first == '}' && !open_braces_.empty()) --open_braces_.back();
      return TokenKind::closer;
    }
    if (take<rules::AnyOperator>()) {  // which also takes the gap after it
      in_.iterator() = source_.text().data() + builder_.token_end();
    } else {
      in_.bump_in_this_line(first_character({in_.current(), in_.size()}).size());
    }
    return TokenKind::symbol;
  }

  const Source& source_;
  Input in_;
  Tree no_tree_;
  std::vector<Diagnostic> no_errors_;
  TreeBuilder builder_;
  std::vector<std::size_t> open_braces_;  // in each open string, the outermost first
};

}  // namespace

void for_each_token(const Source& source, Offset offset,
                    const std::function<bool(const Token&)>& visit) {
  Tokenizer tokenizer(source, offset);
  while (const auto token = tokenizer.next()) {
    if (!visit(*token)) return;
  }
}

Span token_at(const Source& source, Offset offset) {
  Span span{offset, offset};
  for_each_token(source, offset, [&](const Token& token) {
    if (token.kind == TokenKind::line_break) return false;
    span.end = token.span.end;
    return token.in_string;
  });
  return span;
}

}  // namespace tsat::grammar
