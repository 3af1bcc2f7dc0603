// Integers, strings, sums and functions: their faults elsewhere, their sizes, and their words.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

std::size_t solutions_of(const std::string& text) {
  std::size_t count = 0;
  model_from("in.tsat", text).for_each_solution([&](const Answer&) { return ++count > 0; });
  return count;
}

std::int64_t integer_in(const Answer& answer, const std::string& name) {
  return std::get<std::int64_t>(answer.value_of(name));
}

// A chain of tasks that each take a tenth of the horizon, and a deadline that is one too early.
std::string late_plan(int tenth) {
  return fmt::format(
      "var start[0..8] in 0..{}\nfor t in 1..8 {{ start[t - 1] + {} <= start[t] }}\nstart[8] < {}",
      10 * tenth, tenth, 8 * tenth);
}

}  // namespace

TEST_CASE("domains with negative values, holes, one value or no members count right") {
  CHECK(solutions_of("var x in 3..9; var y in -9..-3; y == -x") == 7);
  CHECK(solutions_of("var x[1..0] in 1..0") == 1);
  CHECK(solutions_of("var x[[], 1..3] in []; var a") == 2);
  CHECK(solutions_of("var x in [-3, 0, 4]; x > 0; x < 4") == 0);
  CHECK(solutions_of("var x in [4, -3, 0]; x != 1; 2 * x >= -1") == 2);
  CHECK(solutions_of("var x in 5..5; var s in [\"only\"]; x == 5 & s == \"only\"") == 1);
  CHECK(solutions_of("var a, b; 2 * a + 1 * b + 1 * !a == 2") == 2);
  CHECK(solutions_of("var x in 0..3; x - x == 0 & x + x != 3") == 4);
  CHECK(solutions_of("var x, y in [-9223372036854775807 - 1, 0, 9223372036854775807]; x < y") == 3);
  CHECK(solutions_of("var a[1..4], b[1..4]; count(a) - count(b) == 3; count(a) in 4..9") == 4);
  CHECK(solutions_of(
            "var s in {\"a\": 1, \"b\": 2}; sum([1, 2, 3]) == 6; len(unique([1, 2, 1])) == 2") ==
        2);
}

TEST_CASE("a table must have every value of its index") {
  CHECK(
      has(error_from("in.tsat", "var p; var y in 0..2; let t = [5, 6]; p -> t[y] == 5"), "y = 2"));
  CHECK(has(error_from("in.tsat", "var y in -1..1; [5, 6][y] == 5"), "y = -1"));
  CHECK(has(error_from("in.tsat", R"(var s in ["a", "b"]; {"a": 1}[s] == 1)"), "s = \"b\""));
  CHECK(has(error_from("in.tsat", "var y in 0..1; [5, 6][y + 1] == 5"), "index 2 is outside"));
  CHECK(solutions_of("var a, b in 0..1; [[1, 2], [3, 1]][a][b] == 1") == 2);
}

TEST_CASE("a conflict says when a function has no members") {
  for (const char* rule :
       {"any(pkg)", "exactly_one(pkg)", "count(pkg) >= 1", "sum(pkg) > 0", "some()"}) {
    const std::string shown =
        model_from("in.tsat",
                   fmt::format("var app, pkg[[]]; let some() = any(pkg); app\napp -> {}", rule))
            .solve()
            .to_string();
    CHECK(has(shown, "`pkg` has no members"));
  }
}

TEST_CASE("a variable that nothing mentions takes its least integer, or its first string") {
  const Answer answer =
      model_from("in.tsat",
                 R"(var x in [7, -2, 3]; var s in ["z", "a", "m"]; var a, b, c; a | b | c)")
          .solve({.tidy = false});
  CHECK(integer_in(answer, "x") == -2);
  CHECK(std::get<std::string>(answer.value_of("s")) == "z");
}

TEST_CASE("the library speaks of bounds and values") {
  Model model = model_from(
      "in.tsat",
      R"(var a, x, y in 0..9; var s in ["p", "q", "r"]; var on; x + 4 <= y; a == 2; s != "q"; on)");
  CHECK(model.size().variables == 5);
  CHECK(model.name(-model.literal("x > 2")) == "x <= 2");
  CHECK(integer_in(model.solve({.assumptions = {model.literal("x >= 3")}}), "y") == 7);
  CHECK(model.solve({.assumptions = {model.literal("x >= 6")}})
            .conflict()
            .value()
            .constraints.back()
            .text == "x >= 6");

  const Answer shared = model.forced();
  CHECK(shared.values() ==
        std::vector<std::pair<std::string, Value>>{{"a", std::int64_t{2}}, {"on", true}});
  CHECK(shared.forced() == std::vector{model.literal("on")});
  CHECK(shared.possible().at(1).values == std::vector<Value>{std::int64_t{4}, std::int64_t{9}});
  CHECK(shared.possible().at(2).values == std::vector<Value>{"p", "r"});
  CHECK(
      model.check(std::array{model.literal("a >= 2"), model.literal("y >= 4"), model.literal("on")})
          .status() == Status::ok);
}

TEST_CASE("a missed deadline is explained by its critical path, however wide the domains") {
  const auto length = [](int tenth) {
    Model model = model_from("in.tsat", late_plan(tenth));
    CHECK(model.size().binary);
    const Conflict conflict = model.solve().conflict().value();
    CHECK(conflict.constraints.size() == 9);
    CHECK(conflict.scc.size() <= 6 * 9);
    return conflict.steps.value().size();
  };
  CHECK(length(3) == 9);
  CHECK(length(3000) == 9);
  CHECK(has(model_from("in.tsat", late_plan(3)).solve().to_string(), "so start[4] >= 12"));
}

TEST_CASE("a formula that is named once costs its size once") {
  constexpr std::size_t size = 2000;
  for (const char* use :
       {"y[i] -> f", "f -> y[i]", "f xor y[i]", "prefer y[i] & f", "count(f, y[i], z) <= 1"}) {
    for (const char* formula : {"any(x)", "count(x) <= 3", "sum(k % 3 * x[k] for k in 1..n) > 4"}) {
      Model model =
          Builder({}, 200 * size)
              .add_text(
                  "in.tsat",
                  fmt::format(
                      "let n = {}; var x[1..n], y[1..n], z; let f = {}\nfor i in 1..n {{ {} }}",
                      size, formula, use))
              .build();
      CHECK(model.solve().status() == Status::satisfiable);
    }
  }
  CHECK(model_from("in.tsat",
                   "var x[1..99], y[1..9]; let f = any(x); let g = at_most_one(x); for i in 1..9 { "
                   "f -> y[i]; g }")
            .size()
            .binary);
}

TEST_CASE("a conflict through a shared formula cites and steps as if it were written out") {
  const Conflict conflict =
      model_from(
          "in.tsat",
          "var x[1..40], y[1..3]; let some = any(x)\nfor i in 1..3 { some -> y[i] }\nx[7]\n!y[3]")
          .solve()
          .conflict()
          .value();
  CHECK(conflict.constraints.size() == 3);
  CHECK(conflict.steps.value().size() == 3);
  CHECK(conflict.scc == std::vector{7, -7, 43, -43});
}

TEST_CASE(
    "large coefficients cost their digits, and sums are exact on either side of their bound") {
  for (int seed = 0; seed < seeds(24); ++seed) {
    Random random(seed);
    const bool is_long = seed == 0;
    std::vector<std::int64_t> weights(is_long ? 200
                                              : static_cast<std::size_t>(random.between(10, 24)));
    for (std::int64_t& weight : weights)
      weight = std::int64_t{random.between(is_long ? 1 : -1'000'000, 1'000'000)} *
               (is_long ? 1 : random.between(1, 1'000'000));
    Clause values;
    std::int64_t total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      values.push_back((static_cast<int>(i) + 1) * (random.chance(50) ? 1 : -1));
      if (values.back() > 0) total += weights[i];
    }
    for (const std::int64_t bound : {total, total - 1}) {
      Model model = model_from(
          "in.tsat",
          fmt::format(
              "let w = [{}]; var x[0..len(w) - 1]; sum(w[i] * x[i] for i in 0..len(w) - 1) <= {}",
              fmt::join(weights, ", "), bound));
      CHECK(model.size().clauses < 1'000'000);
      CHECK((model.check(values).status() == Status::ok) == (bound == total));
    }
  }
}

TEST_CASE("the examples with choices have the solutions of their released boolean forms") {
  const auto load = [](const char* path) {
    return Builder().add_file((source_folder / path).string()).build();
  };
  Model booleans = load("tests/released/rota.tsat");
  Model choices = load("examples/rota.tsat");
  Random random(7);
  std::array<int, 2> verdicts{};
  for (int round = 0; round < 200; ++round) {
    std::vector<Literal> as_booleans;
    std::vector<Literal> as_choices;
    for (int cell = 0; cell < 6; ++cell) {
      const std::string at =
          fmt::format("Nurse[{}], Day[{}]", random.between(0, 4), random.between(0, 6));
      const char* const shift = random.pick(std::array{"early", "late", "night", "off"});
      as_booleans.push_back(booleans.literal(fmt::format("works[{}, {}]", at, shift)));
      as_choices.push_back(choices.literal(fmt::format("shift[{}] == {}", at, shift)));
    }
    const bool holds = booleans.solve({.assumptions = as_booleans}).has_solution();
    CHECK(choices.solve({.assumptions = as_choices}).has_solution() == holds);
    ++verdicts.at(holds ? 1 : 0);
  }
  CHECK(std::ranges::min(verdicts) > 20);
  const auto grid_of = [&](const char* path) {
    const std::string text = load(path).solve().to_string();
    return text.substr(text.find("1  2  3"));
  };
  CHECK(grid_of("tests/released/sudoku.tsat") == grid_of("examples/sudoku.tsat"));
}

TEST_CASE("functions see earlier names, nest, and may be local") {
  CHECK(solutions_of("var x[1..3]; let both(a, b) = a & b; let next(i) = both(x[i], x[i + "
                     "1])\nnext(1) & !both(next(2), next(2))") == 1);
  CHECK(solutions_of("var x[1..3]; for i in 1..2 { let at(k) = x[i + k]; let one = 1; (at(0) != "
                     "at(one)) & one == 1 }") == 2);
  CHECK(solutions_of(
            "let inc(n) = n + 1; inc(inc(inc(0))) == 3; var sum, unique; sum(sum, unique) == 1") ==
        2);

  std::string chain = "let f0(n) = n\n";
  std::string doubling = chain;
  for (int i = 1; i <= 5000; ++i) chain += fmt::format("let f{}(n) = f{}(n) + 1\n", i, i - 1);
  for (int i = 1; i <= 60; ++i)
    doubling += fmt::format("let f{0}(n) = f{1}(n) + f{1}(n)\n", i, i - 1);
  CHECK(has(error_from("in.tsat", chain + "f5000(0) > 0"), "the limit of"));
  CHECK(has(error_from("in.tsat", doubling + "f60(0) == 0", 100'000), "the limit of"));
}

}  // namespace tsat::test
