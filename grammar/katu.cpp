#include "grammar/katu.hpp"

#include <fmt/format.h>

#include "grammar/puzzle_rules.hpp"

namespace tsat::grammar {
namespace {

constexpr const char* equation_form = "a line is `a b c OP`, such as `0 1 1 AND`";

std::uint64_t read_variable(puzzle::Words& words, const KatuHeader& header) {
  const std::uint64_t variable = words.next_number("a variable's number", equation_form);
  if (variable < header.variables) return variable;
  words.fail("this variable is out of range",
             header.variables == 0
                 ? "this case has no variables"
                 : fmt::format("this case has variables 0 to {}", header.variables - 1));
}

}  // namespace

std::optional<KatuHeader> KatuReader::read_header() {
  puzzle::Words words(source_, offset_);
  if (!words.advance()) return std::nullopt;
  constexpr const char* form = "a case starts with `N M`, and then has exactly M lines";
  KatuHeader header;
  header.span.begin = words.begin();
  header.variables = words.next_number("the number of variables", form);
  header.equations = words.next_number("the number of lines", form);
  header.span.end = offset_ = words.offset();

  // Without this, a line beyond the promised ones would pass for the start of another case.
  if (words.advance() &&
      words.read<
          peg::seq<puzzle::Result, Spaces, peg::sor<puzzle::And, puzzle::Or, puzzle::Xor>>>()) {
    throw InputError(error_at(source_, {header.span.begin, words.offset()},
                              "expected a new case, found an equation", form)
                         .as(ErrorKind::syntax));
  }
  return header;
}

KatuEquation KatuReader::read_any_equation(const KatuHeader& header, std::uint64_t done) {
  puzzle::Words words(source_, offset_);
  if (!words.advance()) {
    throw InputError(error_at(source_, header.span,
                              fmt::format("this case promises {}, but the file ends after {}",
                                          counted(header.equations, "line"), grouped(done)))
                         .as(ErrorKind::syntax));
  }
  KatuEquation equation;
  equation.begin = words.begin();
  equation.a = read_variable(words, header);
  equation.b = read_variable(words, header);
  words.advance();
  if (!words.read<puzzle::Result>()) words.fail_expecting("0 or 1", equation_form);
  equation.result = source_.text()[words.begin()] == '1';
  words.advance();
  if (words.read<puzzle::And>()) {
    equation.op = KatuOperator::conjunction;
  } else if (words.read<puzzle::Or>()) {
    equation.op = KatuOperator::disjunction;
  } else if (words.read<puzzle::Xor>()) {
    equation.op = KatuOperator::exclusive;
  } else {
    words.fail_expecting("AND, OR or XOR", equation_form);
  }
  offset_ = words.offset();
  return equation;
}

}  // namespace tsat::grammar
