#include "grammar/dimacs.hpp"

#include <ranges>

#include "grammar/dimacs_rules.hpp"
#include "grammar/plain_number.hpp"

namespace tsat::grammar {
namespace {

struct State {
  const Source& source;
  DimacsItem& item;
  DimacsComments& comments;
  std::uint64_t named = 0;
};

void add_literal(DimacsItem& item, std::uint64_t variable, bool negative, Span span) {
  const auto number = static_cast<std::int32_t>(variable & INT32_MAX);
  item.literals.push_back(negative ? -number : number);
  if (variable <= item.largest) return;
  item.largest = variable;
  item.largest_span = span;
}

template <typename Rule>
struct Action : peg::nothing<Rule> {};

template <>
struct Action<dimacs::NamedVariable> {
  static void apply(const auto& in, State& state) { state.named = number_in(in); }
};
template <>
struct Action<dimacs::Name> {
  static void apply(const auto& in, State& state) {
    const std::string_view name = in.string_view();
    state.comments.names.push_back(
        {state.named, name.substr(0, name.find_last_not_of(" \t") + 1), true});
  }
};
template <>
struct Action<dimacs::SureNaming> {
  static void apply0(State& state) { state.comments.names.back().may_be_prose = false; }
};
template <>
struct Action<dimacs::Numbers> {
  static void apply(const auto& in, State& state) {
    for (const auto word : std::views::split(in.string_view(), ' ')) {
      for (const auto digits : std::views::split(word, '\t')) {
        if (!digits.empty()) state.comments.shown.push_back(number_in(digits));
      }
    }
  }
};
template <>
struct Action<dimacs::FirstHelper> {
  static void apply0(State& state) { state.comments.first_helper = state.named; }
};
template <>
struct Action<dimacs::VariableCount> {
  static void apply(const auto& in, State& state) { state.item.variables = number_in(in); }
};
template <>
struct Action<dimacs::ClauseCount> {
  static void apply(const auto& in, State& state) { state.item.clauses = number_in(in); }
};
template <>
struct Action<dimacs::Literal> {
  static void apply(const auto& in, State& state) {
    const bool negative = in.peek_char() == '-';
    add_literal(state.item, number_in(in.string_view().substr(negative ? 1 : 0)), negative,
                {offset_in(state.source, in.begin()), offset_in(state.source, in.end())});
  }
};

// Most literals are followed by one space and then more of the clause, and need no grammar.
void read_plain_literals(Input& in, State& state) {
  constexpr std::size_t room = 11;  // for a sign, eight digits, the space and what follows
  while (in.size() >= room) {
    const bool negative = in.peek_char() == '-';
    const char* next = in.current() + (negative ? 1 : 0);
    const std::uint32_t variable = read_plain_number(next);
    if (variable == not_plain || variable == 0 || (*next != '-' && (*next < '0' || *next > '9')))
      return;
    add_literal(state.item, variable, negative,
                {offset_in(state.source, in.current()), offset_in(state.source, next - 1)});
    in.bump_in_this_line(static_cast<std::size_t>(next - in.current()));
  }
}

[[noreturn]] void reject(const Source& source, Offset offset, bool after_trailer) {
  const Span word = word_at(source, offset);
  if (after_trailer) {
    throw InputError(
        error_at(source, word, "the file goes on after its `%` line", "`%` ends a DIMACS file")
            .as(ErrorKind::syntax));
  }
  if (source.text(word) == "p" || source.text(word) == "P") {
    throw InputError(error_at(source, {offset, source.size()},
                              "this header is not sound, or is inside a clause",
                              "write `p cnf VARIABLES CLAUSES`")
                         .as(ErrorKind::syntax));
  }
  // CryptoMiniSat writes `x1 -2 0` or `x 1 -2 0`.
  const std::string_view line = source.text().substr(offset, 80);
  const std::string_view rest = line.substr(0, line.find_first_of("\r\n"));
  if (rest.starts_with('x') && rest.find_first_not_of("-0123456789 \t", 1) == std::string::npos) {
    throw InputError(error_at(source, {offset, source.size()},
                              "this is an XOR line, which plain DIMACS does not have",
                              "write it as clauses, or with `xor` in a .tsat file")
                         .as(ErrorKind::syntax));
  }
  throw InputError(error_at(source, word,
                            "expected a literal or 0, found " + describe_found(source, word),
                            "a clause is whole numbers and then 0; a comment starts with `c`")
                       .as(ErrorKind::syntax));
}

}  // namespace

void read_dimacs_item(const Source& source, Offset offset, DimacsItem& item,
                      DimacsComments& comments) {
  item.literals.clear();
  item.largest = 0;
  State state{source, item, comments};
  Input in = input_from(source, offset);
  const auto here = [&] { return offset_in(source, in.current()); };
  const auto read = [&]<typename Rule>(Rule /*rule*/) {
    return peg::parse<Rule, Action, peg::normal, peg::apply_mode::action,
                      peg::rewind_mode::required>(in, state);
  };

  read(dimacs::Gap());
  item.span.begin = here();
  read_plain_literals(in, state);
  read(dimacs::Literals());
  if (read(dimacs::Zero())) {
    item.kind = DimacsItem::Kind::clause;
  } else if (item.literals.empty() && read(dimacs::Header())) {
    item.kind = DimacsItem::Kind::header;
  } else {
    const bool has_trailer = read(dimacs::Trailer());
    if (!in.empty()) reject(source, here(), has_trailer);
    item.kind = item.literals.empty() ? DimacsItem::Kind::end : DimacsItem::Kind::unfinished_clause;
  }
  item.span.end = here();
}

bool has_dimacs_header(const Source& source) {
  return peg::parse<peg::seq<dimacs::Gap, dimacs::HeaderStart>>(input_from(source, 0));
}

bool starts_with_dimacs_clause(const Source& source) {
  return peg::parse<peg::seq<dimacs::Gap, peg::sor<dimacs::Literal, dimacs::Zero>>>(
      input_from(source, 0));
}

}  // namespace tsat::grammar
