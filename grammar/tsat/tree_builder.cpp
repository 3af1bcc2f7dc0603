#include "grammar/tsat/tree_builder.hpp"

#include <cassert>
#include <charconv>
#include <optional>
#include <utility>

#include "grammar/tsat/parser.hpp"
#include "grammar/tsat/tokens.hpp"

namespace tsat::grammar {
namespace {

char32_t hex_value(std::string_view escape) {
  std::uint32_t value = 0;
  std::from_chars(escape.data() + 2, escape.data() + 6, value, 16);
  return value;
}

// Appends what the escape at the start of `text` stands for, and returns its length. The grammar
// has checked its form, and that surrogates come in pairs.
std::size_t unescape(std::string_view text, std::string& out) {
  if (text[1] != 'u') {
    constexpr std::string_view letters = "bfnrt";
    const std::size_t letter = letters.find(text[1]);
    out += letter == std::string_view::npos ? text[1] : "\b\f\n\r\t"[letter];
    return 2;
  }
  const char32_t code = hex_value(text);
  const bool is_pair = code >= 0xD800 && code < 0xDC00;
  out += to_utf8(is_pair ? 0x10000 + ((code - 0xD800) << 10U) + (hex_value(text.substr(6)) - 0xDC00)
                         : code);
  return is_pair ? 12 : 6;
}

// People who are used to other languages start a line with a block's `{`, or with `else`.
bool continues_a_block(std::string_view rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  return rest.starts_with('{') || rest.substr(0, name_length(rest)) == "else";
}

// Where the statement that starts at `begin` seems to end: past `error`, with its brackets closed.
Offset end_of_statement(const Source& source, Offset begin, Offset error) {
  constexpr std::string_view continuers = "&|>=,:+*";
  std::optional<Offset> end;
  std::size_t depth = 0;
  bool goes_on = false;
  bool in_string = false;
  for_each_token(source, begin, [&](const Token& token) {
    const bool is_line_break = token.kind == TokenKind::line_break;
    const bool is_quoted = std::exchange(in_string, token.in_string) && !is_line_break;
    if (is_quoted || token.kind == TokenKind::comment) return true;
    const std::string_view text = source.text(token.span);
    const bool ends = is_line_break ? !goes_on : text == ";" || text == "}";
    if (ends && depth == 0 && token.span.begin >= std::max(error, begin + 1)) {
      goes_on = is_line_break && continues_a_block(source.text().substr(token.span.end));
      if (!goes_on) end = token.span.begin;
    }
    if (token.kind == TokenKind::opener) ++depth;
    if (token.kind == TokenKind::closer && depth > 0) --depth;
    if (!is_line_break)
      goes_on =
          token.kind == TokenKind::symbol && continuers.find(text.back()) != std::string_view::npos;
    return !end;
  });
  if (end || depth == 0) return end.value_or(source.size());
  // A bracket is never closed. The next statement is likely on the next line.
  return static_cast<Offset>(std::min<std::size_t>(
      source.size(), source.text().find_first_of("\r\n", std::max(error, begin + 1))));
}

}  // namespace

TreeBuilder::TreeBuilder(const Source& source, Tree& tree, std::vector<Diagnostic>& errors)
    : source_(source), text_(source.text().data()), tree_(tree), errors_(errors) {
  tree.source = &source;
  tree.nodes.clear();
  tree.strings.clear();
  tree.gaps.clear();
}

// Looking ahead for an `else` passes over a gap that is then read again.
void TreeBuilder::add_unusual_gap(std::string_view gap) {
  const Span span{offset(&gap.front()), offset(&gap.back()) + 1};
  if (tree_.gaps.empty() || tree_.gaps.back().end <= span.begin) tree_.gaps.push_back(span);
}

void TreeBuilder::close_chain(Kind kind, Mark mark) {
  assert(count_since(mark) >= 2);
  const bool chains = kind != Kind::range && kind != Kind::comparison && kind != Kind::implication;
  if (!chains && count_since(mark) > 2) {
    throw InputError(
        chain_error(tree_, kind, std::span(pending_).subspan(mark.pending)).as(ErrorKind::syntax));
  }
  const Offset end = last().span.end;  // the next operator may have been read already
  close(kind, mark);
  last().span.end = end;
}

void TreeBuilder::decode_last(std::string text) {
  last().is_decoded = true;
  last().number = std::ssize(tree_.strings);
  tree_.strings.push_back(std::move(text));
}

void TreeBuilder::require_utf8(std::string_view match) const {
  for (; !match.empty(); match.remove_prefix(first_character(match).size())) {
    if (!is_utf8(first_character(match))) fail(Expected::expression, &match.front());
  }
}

Kind TreeBuilder::take_aim_from_sum() {
  Node& first = tree_.nodes[last().first_child];
  const std::string_view word = source_.text(first.span);
  if ((word != "minimize" && word != "maximize") ||
      tree_.child(last(), 1).joiner != Operator::minus)
    return Kind::constraint;
  const auto sign = static_cast<Offset>(source_.text().find('-', first.span.end));
  first = {Kind::number, Operator::other, false, {sign, sign}, 0, 0, 0};
  last().span.begin = sign;
  return word == "minimize" ? Kind::minimum : Kind::maximum;
}

void TreeBuilder::add_name(std::string_view match) {
  add_leaf(Kind::name, match);
  last().number = HashedName(match).hash;
  if (!is_ascii(match)) decode_last(to_nfc(match));
}

void TreeBuilder::add_backticked_name(std::string_view match) {
  require_utf8(match);
  add_leaf(Kind::name, match);
  decode_last(to_nfc(match.substr(1, match.size() - 2)));
}

void TreeBuilder::add_number(std::string_view match) {
  add_leaf(Kind::number, match);
  if (std::from_chars(match.data(), match.data() + match.size(), last().number).ec != std::errc()) {
    throw InputError(
        error_at(source_, last().span, "this number does not fit in 64 bits").as(ErrorKind::limit));
  }
}

void TreeBuilder::add_text(std::string_view match) {
  add_leaf(Kind::text, match);
  if (is_ascii(match) && match.find_first_of("\\{}") == std::string_view::npos) return;
  require_utf8(match);
  std::string text;
  while (!match.empty()) {
    if (match.front() == '\\') {
      match.remove_prefix(unescape(match, text));
    } else {
      text += match.front();
      match.remove_prefix(match.front() == '{' || match.front() == '}' ? 2 : 1);
    }
  }
  decode_last(to_nfc(text));
}

void TreeBuilder::fail(Expected expected, const char* place) const {
  const auto opener = in_brackets() ? std::optional(open_brackets_.back()) : std::nullopt;
  throw InputError(syntax_error(
      source_, expected, {.at = offset(place), .previous_end = token_end_, .opener = opener}));
}

std::size_t TreeBuilder::recover(const InputError& error, Mark mark, std::size_t depth) {
  errors_.push_back(error.diagnostics.front());
  // After too many errors, or amid more brackets than we follow, the rest would only add noise.
  if (errors_.size() >= most_errors || depth_ > deepest_nesting) throw GaveUp();
  const Offset from = in_brackets() ? open_brackets_.front() : std::max(token_end_, mark.begin);
  token_end_ = end_of_statement(source_, mark.begin, from);
  assert(token_end_ > mark.begin);  // or the parser would meet the same error for ever
  pending_.resize(mark.pending);
  open_brackets_.clear();
  depth_ = depth;
  close(Kind::broken, mark);
  return token_end_ - mark.begin;
}

void TreeBuilder::finish() {
  tree_.root_count = pending_.size();
  tree_.nodes.insert(tree_.nodes.end(), pending_.begin(), pending_.end());
}

}  // namespace tsat::grammar
