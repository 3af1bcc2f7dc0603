#include "grammar/tsat/syntax_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "grammar/tsat/habits.hpp"
#include "grammar/tsat/tokens.hpp"

namespace tsat::grammar {
namespace {

class Diagnoser {
 public:
  Diagnoser(const Source& source, Expected expected, const Surroundings& where)
      : source_(source),
        expected_(expected),
        where_(where),
        rest_(source.text().substr(where.at)),
        found_(source.text(token_at(source, where.at))) {}

  Diagnostic run() const {
    if (expected_ == Expected::less_nesting) {
      return error(fmt::format("this is nested past the limit of {} deep", deepest_nesting),
                   "name a part of it with `let`");
    }
    if (!is_utf8(found_)) return error("this is not UTF-8 text", "save the file as UTF-8");
    if (expected_ == Expected::quote) return string_error();
    if (expected_ == Expected::backtick) {
      return error_at(source_, {where_.at - 1, where_.at}, "this backtick does not enclose a name",
                      "write `Some Name` on one line");
    }
    if (auto habit = habit_error()) return std::move(*habit);
    if (expected_ == Expected::closing_bracket)
      return bracket_error(where_.opener.value_or(where_.at));
    return mismatch(wanted(), hint());
  }

 private:
  Span span_of(std::string_view token) const {
    return {where_.at, where_.at + static_cast<Offset>(token.size())};
  }
  bool found_any(std::initializer_list<std::string_view> tokens) const {
    return std::ranges::find(tokens, found_) != tokens.end();
  }

  // The word, or else the one character, that was read last.
  Span previous() const {
    Span span{where_.previous_end, where_.previous_end};
    const auto is_wordy = [](char c) { return is_ascii_name_start(c) || is_digit(c); };
    while (span.begin > 0 && is_wordy(source_.text()[span.begin - 1])) --span.begin;
    if (span.begin == span.end && span.begin > 0) --span.begin;
    return span;
  }

  Diagnostic error(std::string message, std::string hint) const {
    return error_at(source_, span_of(found_), std::move(message), std::move(hint));
  }

  Diagnostic mismatch(std::string_view wanted, std::string hint) const {
    // What is missing at the end belongs after the last token, not below the comments that follow.
    const Span place =
        rest_.empty() ? Span{where_.previous_end, where_.previous_end} : span_of(found_);
    return error_at(
        source_, place,
        fmt::format("expected {}, found {}", wanted, describe_found(source_, span_of(found_))),
        std::move(hint));
  }

  // A word that takes the place of a symbol must not run into its neighbours.
  std::string kept_apart(std::string_view fix, Span span) const {
    if (name_length(fix) == 0 || name_length(source_.text(span)) > 0) return std::string(fix);
    const bool has_space_before = source_.text({0, span.begin}).ends_with(' ');
    const bool has_space_after = source_.text().substr(span.end).starts_with(' ');
    return fmt::format("{}{}{}", has_space_before ? "" : " ", fix, has_space_after ? "" : " ");
  }

  std::optional<Diagnostic> habit_error() const {
    const auto foreign = [&](Span span, const Habit& habit) {
      Diagnostic diagnostic = error_at(
          source_, span, fmt::format("{} is not tsat's notation", describe_found(source_, span)),
          std::string(habit.advice));
      if (!habit.fix.empty()) diagnostic.fix = kept_apart(habit.fix, span);
      return diagnostic;
    };
    if (expected_ == Expected::equals || expected_ == Expected::colon ||
        (expected_ == Expected::end_of_declaration && found_ == "="))
      return std::nullopt;
    if (const auto habit = symbol_habit_at(rest_)) {
      if (found_ != "==" || habit->spellings != "=")
        return foreign(span_of(habit->spellings), *habit);
    }
    if (const auto habit = word_habit(found_)) return foreign(span_of(found_), *habit);
    if (const auto habit = word_habit(source_.text(previous()));
        habit && expected_ == Expected::end_of_statement)
      return foreign(previous(), *habit);
    return std::nullopt;
  }

  Diagnostic string_error() const {
    if (where_.opener && source_.text()[*where_.opener] == '{') {
      return error_at(source_, {*where_.opener, *where_.opener + 1},
                      "this `{` is not closed on its line", "write `{{` for a brace in a string");
    }
    if (found_ == "\\")
      return error("this escape is not one of JSON's", R"(write `\\` for a backslash)");
    if (found_ == "}")
      return error("this `}` closes nothing", "write `}}` for a brace in a string");
    return error("this string is not closed", "end it with `\"` on the same line");
  }

  Diagnostic bracket_error(Offset opener) const {
    const char open = source_.text()[opener];
    const char close = ")]}"[std::string_view("([{").find(open)];
    const bool on_later_line =
        source_.text({where_.previous_end, where_.at}).find_first_of("\r\n") !=
        std::string_view::npos;
    if (rest_.empty() || on_later_line) {
      return error_at(source_, {opener, opener + 1}, fmt::format("this `{}` is not closed", open),
                      fmt::format("a `{}` or a comma is missing after line {}", close,
                                  Locator(source_).locate(where_.previous_end).line));
    }
    return mismatch(fmt::format("`{}`", close), hint());
  }

  std::string_view wanted() const {
    switch (expected_) {
      case Expected::operand: return "something for the operator to work on";
      case Expected::name: return "a name";
      case Expected::in: return "`in`";
      case Expected::equals: return "`=`";
      case Expected::colon: return "`:`";
      case Expected::brace: return "`{`";
      case Expected::else_value: return "`else`";
      case Expected::end_of_statement: return "an operator or the end of the statement";
      case Expected::end_of_declaration:
        return found_ == "," ? "the end of the statement" : "a comma or the end of the statement";
      case Expected::end_of_block: return "`}`";
      default: return "an expression";
    }
  }

  std::string hint() const {
    if (rest_.size() > 1 && rest_[0] == '.' && is_digit(rest_[1]))
      return "numbers are whole: scale them up";
    switch (expected_) {
      case Expected::in: return "write `for i in xs, j in ys`, or `for [i, j] in pairs`";
      case Expected::end_of_declaration: return declaration_hint();
      case Expected::name:
        if (found_ == "(") return "no parentheses go here: `for i in xs`, or `for [i, j] in pairs`";
        if (is_in_shown_indices())
          return "`show` takes whole variables: to show one member, write `show first = x[1]`";
        return is_reserved(found_)
                   ? fmt::format("`{}` is reserved: put it in backticks to use it as a name",
                                 found_)
                   : "";
      case Expected::equals: return "write `let name = value`";
      case Expected::colon:
        return R"(an object is `{"a": 1}`, and a list goes in square brackets: `[a, b]`)";
      case Expected::brace:
        return found_.empty() ? "the `{` goes on this line"
                              : "what follows goes in braces: `{ … }`";
      case Expected::else_value: return "an `if` that gives a value needs both branches";
      case Expected::end_of_block: return "a block is still open";
      case Expected::expression: return expression_hint();
      case Expected::end_of_statement:
      case Expected::closing_bracket: return continuation_hint();
      default: return "";
    }
  }

  bool is_in_shown_indices() const {
    std::string_view before = source_.text({0, where_.at});
    before.remove_prefix(before.find_last_of("\r\n;") + 1);
    before.remove_prefix(std::min(before.find_first_not_of(" \t"), before.size()));
    return before.starts_with("show ") && before.ends_with('[') &&
           before.find('=') == std::string_view::npos;
  }

  std::string declaration_hint() const {
    if (found_ == ":")
      return "write `var a` for true or false, and `var n in 0..9` for other values";
    if (found_ == ",")
      return "`in` gives one domain to all the names before it: start another `var`";
    if (found_ == "=") return "to fix a variable, state `a` or `!a`; to name a value, write `let`";
    if (found_ == "[") return "give all dimensions in one pair of brackets: `x[1..n, 1..m]`";
    return "a name with spaces or signs goes in backticks: `my-var`";
  }

  std::string expression_hint() const {
    if (found_any({"for", "if"}) && source_.text(previous()) == ":")
      return "a label goes on a constraint inside the block";
    if (found_any({"&", "&&", "|", "||", "->", "<->", "and", "or", "xor"})) {
      return "to go on over a line end, put the operator before it";
    }
    if (found_ == "}") return "no block is open here";
    if (found_ == "else") return "`else` follows the `}` of an `if`";
    return is_reserved(found_) ? fmt::format("`{}` is reserved, and cannot stand here", found_)
                               : "";
  }

  std::string continuation_hint() const {
    if (found_ == ":") return "a label goes in double quotes: `\"label\": formula`";
    if (found_ == "for")
      return "write `all(… for i in xs, j in ys)`, or a loop `for i in xs { … }`";
    if (found_ == "if") return "write `condition -> consequence`";
    if (found_ == ",") return "join formulas with `&`, or give each its own line";
    if (source_.text(previous()) == "\"") return "a label ends in a colon: `\"label\": formula`";
    if (name_length(found_) > 0)
      return "is an operator or a comma missing? A name with spaces goes in backticks";
    return "";
  }

  const Source& source_;
  Expected expected_;
  Surroundings where_;
  std::string_view rest_;
  std::string_view found_;
};

}  // namespace

Diagnostic syntax_error(const Source& source, Expected expected, const Surroundings& where) {
  return Diagnoser(source, expected, where)
      .run()
      .as(expected == Expected::less_nesting ? ErrorKind::limit : ErrorKind::syntax);
}

Diagnostic chain_error(const Tree& tree, Kind kind, std::span<const Node> operands) {
  const auto operand = [&](std::size_t i) { return abridged(tree.spelling(operands[i].span), 30); };
  const auto sign = [&](std::size_t i) {
    const std::string between = tree.spelling({operands[i].span.end, operands[i + 1].span.begin});
    const std::size_t first = between.find_first_not_of(' ');
    return between.substr(first, between.find_last_not_of(' ') + 1 - first);
  };
  const std::string first = fmt::format("{} {} {}", operand(0), sign(0), operand(1));
  const std::string second = fmt::format("{} {} {}", operand(1), sign(1), operand(2));
  const Span span{operands.front().span.begin, operands.back().span.end};
  if (kind == Kind::range)
    return error_at(*tree.source, span, "a range has two ends",
                    "for a step, write `[2 * i for i in 1..n]`");
  if (kind == Kind::comparison) {
    return error_at(*tree.source, span, "comparisons do not chain",
                    fmt::format("write `({}) & ({})`", first, second));
  }
  return error_at(*tree.source, span, "`->` and `<->` neither chain nor mix",
                  fmt::format("write `({0}) & ({1})`, `{2} {3} ({1})` or `({0}) {4} {5}`", first,
                              second, operand(0), sign(0), sign(1), operand(2)));
}

}  // namespace tsat::grammar
