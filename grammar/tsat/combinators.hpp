// The rules that build the tree, track brackets and report errors. Each derives from the plain
// PEGTL rule that matches the same text, which is what PEGTL's grammar analysis sees.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "grammar/core_types.hpp"
#include "grammar/peg.hpp"
#include "grammar/tsat/tree_builder.hpp"

namespace tsat::grammar::rules {

template <typename... Rules>
[[gnu::always_inline]] inline bool matches(Input& in, TreeBuilder& builder) {
  return peg::seq<Rules...>::template match<peg::apply_mode::action, peg::rewind_mode::required,
                                            peg::nothing, peg::normal>(in, builder);
}

/// Gives `Self::run` the signature that PEGTL calls.
template <typename Self, typename Plain>
struct Custom : Plain {  // NOLINT(bugprone-crtp-constructor-accessibility): rules are never built
  template <peg::apply_mode, peg::rewind_mode, template <typename...> class,
            template <typename...> class>
  static bool match(Input& in, TreeBuilder& builder) {
    return Self::run(in, builder);
  }
};

struct Comment : peg::seq<peg::one<'#'>, RestOfLine> {};

/// What lies between tokens, which the tree notes so that an expression can be cited on one line.
template <typename... Rules>
struct Skipped : Custom<Skipped<Rules...>, peg::seq<Rules...>> {
  [[gnu::always_inline]] static bool run(Input& in, TreeBuilder& builder) {
    const char* const begin = in.current();
    matches<Rules...>(in, builder);
    builder.add_gap({begin, in.current()});
    return true;
  }
};

/// White space and comments, line ends included.
struct Lines : Skipped<peg::star<peg::sor<peg::space, Comment>>> {};

/// What may follow a token: line ends too, but only inside brackets.
struct Gap : Custom<Gap, Lines> {
  static bool run(Input& in, TreeBuilder& builder) {
    builder.end_token(in.current());
    return builder.in_brackets() ? matches<Lines>(in, builder)
                                 : matches<Skipped<Blanks, peg::opt<Comment>>>(in, builder);
  }
};

template <typename... Rules>
struct Token : peg::seq<Rules..., Gap> {};
/// A token after which the statement goes on, even over a line end.
template <typename... Rules>
struct Leading : peg::seq<Rules..., Gap, Lines> {};

/// A run of name characters, in any script.
struct Word : Custom<Word, peg::identifier> {
  static bool run(Input& in, TreeBuilder& /*builder*/) {
    const std::size_t length = name_length({in.current(), in.size()});
    in.bump_in_this_line(length);
    return length > 0;
  }
};

/// A word of `keywords`, as a template's argument. Any other word does not compile.
struct Reserved {
  consteval explicit Reserved(const char* word)
      : place(static_cast<std::size_t>(std::ranges::find(keywords, std::string_view(word)) -
                                       keywords.begin())) {}
  std::size_t place;
};

template <Reserved Which>
struct Keyword : Custom<Keyword<Which>, peg::identifier> {
  static constexpr std::string_view spelling = std::get<Which.place>(keywords);

  static bool run(Input& in, TreeBuilder& /*builder*/) {
    const std::string_view rest(in.current(), in.size());
    if (rest.empty() || rest.front() != spelling.front() || !rest.starts_with(spelling) ||
        name_length(rest) != spelling.size())
      return false;
    in.bump_in_this_line(spelling.size());
    return true;
  }
};

/// Hands the matched text to a member of the builder.
template <auto Add, typename... Rules>
struct Leaf : Custom<Leaf<Add, Rules...>, peg::seq<Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const char* const begin = in.current();
    if (!matches<Rules...>(in, builder)) return false;
    (builder.*Add)({begin, in.current()});
    return true;
  }
};

struct UnreservedWord : Custom<UnreservedWord, peg::identifier> {
  static bool run(Input& in, TreeBuilder& /*builder*/) {
    const std::string_view word(in.current(), name_length({in.current(), in.size()}));
    if (word.empty() || is_reserved(word)) return false;
    in.bump_in_this_line(word.size());
    return true;
  }
};

/// Makes a node of what the rules match. They must not fail once they have added a node.
template <Kind NodeKind, typename... Rules>
struct Make : Custom<Make<NodeKind, Rules...>, peg::seq<Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const auto mark = builder.mark(in.current());
    if (!matches<Rules...>(in, builder)) {
      assert(builder.count_since(mark) == 0);
      return false;
    }
    builder.close(NodeKind, mark);
    return true;
  }
};

/// `First`, which becomes the first child of a new node only if `Rest` follows.
template <Kind NodeKind, typename First, typename Rest>
struct Extend : Custom<Extend<NodeKind, First, Rest>, peg::seq<First, peg::opt<Rest>>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const auto mark = builder.mark(in.current());
    if (!matches<First>(in, builder)) return false;
    if (matches<Rest>(in, builder)) builder.close(NodeKind, mark);
    return true;
  }
};

template <Expected What, typename... Rules>
struct Expect : Custom<Expect<What, Rules...>, peg::seq<Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    if (!matches<Rules...>(in, builder)) builder.fail(What, in.current());
    return true;
  }
};

/// A binary operator. `Level` is the kind of node that it makes, and earlier kinds bind tighter.
template <Kind Level, Operator Which, typename... Rules>
struct Infix : Custom<Infix<Level, Which, Rules...>, Leading<Rules...>> {
  [[gnu::always_inline]] static bool run(Input& in, TreeBuilder& builder) {
    if (!matches<Rules...>(in, builder)) return false;
    builder.last_operator = {Level, Which};
    return matches<Gap, Lines>(in, builder);
  }
};

/// Operands between operators, grouped by precedence. A rule for each level would cost every
/// operand a descent through all of them.
template <typename Operand, typename AnyOperator>
struct Operations : Custom<Operations<Operand, AnyOperator>, peg::list<Operand, AnyOperator>> {
  static bool run(Input& in, TreeBuilder& builder) {
    struct Chain {
      TreeBuilder::Mark mark;
      TreeBuilder::Joiner joiner;
    };
    std::array<Chain, 8> open;  // at most one for each level, loosest first
    std::size_t count = 0;
    auto mark = builder.mark(in.current());
    if (!matches<Operand>(in, builder)) return false;
    for (;;) {
      const bool goes_on = matches<AnyOperator>(in, builder);
      const TreeBuilder::Joiner next = builder.last_operator;
      for (; count > 0 && (!goes_on || open[count - 1].joiner.level <= next.level); --count) {
        const Chain chain = open[count - 1];
        builder.last().joiner = chain.joiner.op;
        mark = chain.mark;
        if (!goes_on || chain.joiner.level != next.level)
          builder.close_chain(chain.joiner.level, mark);
      }
      if (!goes_on) return true;
      assert(count < open.size());
      open[count++] = {mark, next};
      mark = builder.mark(in.current());
      matches<Expect<Expected::operand, Operand>>(in, builder);
    }
  }
};

/// Counts towards the limit on nesting. Every cycle in the grammar passes through one.
template <typename... Rules>
struct Nested : Custom<Nested<Rules...>, peg::seq<Rules...>> {
  static bool run(Input& in, TreeBuilder& builder) {
    builder.descend(in.current());
    const bool matched = matches<Rules...>(in, builder);
    builder.ascend();
    return matched;
  }
};

/// Brackets, inside which line ends are white space. No gap follows the closing one.
template <char Open, char Close, typename... Rules>
struct Enclosed
    : Custom<Enclosed<Open, Close, Rules...>, peg::seq<peg::one<Open>, Rules..., peg::one<Close>>> {
  static bool run(Input& in, TreeBuilder& builder) {
    if (in.empty() || in.peek_char() != Open) return false;
    builder.open_bracket(in.current());
    matches<Token<peg::any>, Nested<Rules...>, Expect<Expected::closing_bracket, peg::one<Close>>>(
        in, builder);
    builder.close_bracket();
    return true;
  }
};

template <char Open, char Close, typename... Rules>
struct Bracketed : Token<Enclosed<Open, Close, Rules...>> {};

/// `[item for …]` if `Header` follows the first item, else a list. Trying one form and then the
/// other would take time exponential in the nesting.
template <typename Item, typename Header, typename MoreItems>
struct ListOrComprehension
    : Custom<ListOrComprehension<Item, Header, MoreItems>,
             Bracketed<'[', ']', peg::opt<Item, peg::sor<Header, MoreItems>>>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const auto mark = builder.mark(in.current());
    if (!matches<Bracketed<'[', ']', peg::opt<Item, peg::sor<Header, MoreItems>>>>(in, builder))
      return false;
    const bool has_header = builder.count_since(mark) == 2 && builder.last().kind == Kind::header;
    builder.close(has_header ? Kind::comprehension : Kind::list, mark);
    return true;
  }
};

/// A formula, a wish or an objective, perhaps after a label. A label is known only by the colon
/// that follows it.
template <typename Expression, typename Colon, typename Prefer, typename Weight, typename Minimize,
          typename Maximize>
struct Labelled : Custom<Labelled<Expression, Colon, Prefer, Weight, Minimize, Maximize>,
                         peg::seq<peg::opt<peg::sor<Prefer, Minimize, Maximize>>, Expression,
                                  peg::opt<Colon, Expression>, peg::opt<Weight>>> {
  static bool run(Input& in, TreeBuilder& builder) {
    const auto mark = builder.mark(in.current());
    Kind kind = read_rule(in, builder);
    if (kind == Kind::constraint && builder.last().kind == Kind::string &&
        matches<Colon>(in, builder))
      kind = read_rule(in, builder);
    builder.close(kind, mark);
    return true;
  }

  // NOLINTNEXTLINE(misc-no-recursion): `Nested` bounds it
  static Kind read_rule(Input& in, TreeBuilder& builder) {
    Kind kind = Kind::constraint;
    if (matches<Prefer>(in, builder)) {
      kind = Kind::wish;
    } else if (matches<Minimize>(in, builder)) {
      kind = Kind::minimum;
    } else if (matches<Maximize>(in, builder)) {
      kind = Kind::maximum;
    }
    matches<Expect<Expected::expression, Expression>>(in, builder);
    if (kind == Kind::wish && matches<Weight>(in, builder)) return Kind::weighted_wish;
    return kind == Kind::constraint && builder.last().kind == Kind::sum
               ? builder.take_aim_from_sum()
               : kind;
  }
};

/// Skips a statement that has a syntax error, so that one run can report several.
template <typename Statement>
struct Recovering : Custom<Recovering<Statement>, Statement> {
  static bool run(Input& in, TreeBuilder& builder) {
    const char* const begin = in.current();
    const auto mark = builder.mark(begin);
    const std::size_t depth = builder.depth();
    try {
      return matches<Statement>(in, builder);
    } catch (const InputError& error) {
      in.iterator() = begin + builder.recover(error, mark, depth);
      return true;
    }
  }
};

}  // namespace tsat::grammar::rules
