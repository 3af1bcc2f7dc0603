// Loops that are run a stretch at a time, against the same loops run pass by pass.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

std::string random_loop_rule(Random& random) {
  constexpr std::array members{"a",
                               "x[i]",
                               "x[i + 1]",
                               "x[2 * (i - j)]",
                               "x[i % 7]",
                               "x[-i]",
                               "x[i / j]",
                               "x[n - i]",
                               "x[j]",
                               "y[i, who]",
                               "y[(i * 7 - 5) % 3, who]",
                               "y[i - j, q]",
                               "odd[2 * (i % 3) + 1]",
                               "x[600 + i]"};
  constexpr std::array shapes{"@",          "@ -> @",           "@ | @",        "!(@ & @)",
                              "@ & @ -> @", "@ -> @ | (@ | @)", "(@ -> @) | @", "\"{i}\": @ -> @",
                              "@ <-> @",    "@ | @ -> @",       "!(@ -> @)",    "prefer @ | @"};
  std::string rule;
  for (const char c : std::string_view(random.pick(shapes)))
    rule += c == '@' ? std::string(random.chance(40) ? "!" : "") + random.pick(members)
                     : std::string(1, c);
  return rule + "\n";
}

std::string clauses_or_error(const std::string& text, std::size_t max_size) {
  try {
    return written(Builder({}, max_size).add_text("in.tsat", text).build(), Format::dimacs);
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a loop of plain clauses gives the clauses and the errors that its passes would") {
  constexpr std::array conditions{"",
                                  "",
                                  "if i % 3 != j",
                                  "if i < 0 or (i + j) % 2 == 0",
                                  "if i != 0 and 100 / i > 2",
                                  "if i >= j and i * 4611686018427387904 != 1",
                                  "if i in [1, 2]"};
  int without_errors = 0;
  const int count = seeds(600);
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const std::string start = fmt::format(
        "enum E {{ p, q }}; let n = 300; var a, x[-310..800], y[-9..300, E], odd[[1, 3, 5]]\n"
        "for who in E, j in {}..2, i in {}..{} {} {{\n",
        random.chance(20) ? 0 : 1, random.between(-5, 9), random.pick(std::array{12, 140, 280}),
        random.pick(conditions));
    const std::string rules =
        random_loop_rule(random) + (random.chance(30) ? random_loop_rule(random) : "");
    CAPTURE(start + rules);
    const std::size_t max_size = random.chance(20) ? 1800 : default_max_size;
    const std::string in_bulk = clauses_or_error(start + rules + "}", max_size);
    REQUIRE(in_bulk == clauses_or_error(start + rules + "let one_by_one = 0 }", max_size));
    without_errors += has(in_bulk, "p cnf") ? 1 : 0;
  }
  CHECK(without_errors > count / 3);
}

TEST_CASE("a rule that has had its error counts no further against the limit") {
  const std::string error =
      clauses_or_error("var a, x[1..1200]; for i in 0..1200 { x[i] | a; x[1] | !a }", 1800);
  CHECK(has(error, "has no index 0"));
  CHECK_FALSE(has(error, "limit"));
}

}  // namespace tsat::test
