// Random programs against a naive evaluation.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/random_program.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

// Whether the clauses that `compile` prints allow just these rows over the first nine variables.
void check_clauses(const Model& model, const Table& solutions, Random& random) {
  Model clauses = model_from("compiled.cnf", written(model, Format::dimacs));
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < solutions.size(); ++row) {
    if (random.chance(solutions[row] == (solutions.count() < 100) ? 50 : 8)) rows.push_back(row);
  }
  for (const std::size_t row : rows) {
    Clause values;
    for (int v = 1; v <= most_variables; ++v) values.push_back(table_of(v)[row] ? v : -v);
    REQUIRE(clauses.solve({.assumptions = values, .explain = false}).has_solution() ==
            solutions[row]);
  }
}

void check_program(int seed, bool binary) {
  CAPTURE(seed);
  Random random(seed);
  const RandomProgram program = random_program(random, binary);
  CAPTURE(program.text);
  Model model = model_from("random.tsat", program.text);
  if (binary) REQUIRE(model.size().binary);
  check_questions(model, program.truth, "random.tsat", random);

  const Table solutions = solutions_of(program.truth);
  check_clauses(model, solutions, random);
  Model flat = model_from("flat.tsat", written(model, Format::tsat));
  REQUIRE(enumerate(flat, most_variables) == solutions);
  const Answer answer = model.solve();
  REQUIRE(flat.solve().refused().size() == answer.refused().size());

  const std::string certificate = answer.to_string({.format = Format::tsat});
  CAPTURE(certificate);
  if (solutions.any()) {
    Model with_facts =
        Builder().add_text("random.tsat", program.text).add_text("facts.tsat", certificate).build();
    REQUIRE(enumerate(with_facts, most_variables).count() == 1);
  } else {
    REQUIRE(
        model_from("conflict.tsat", certificate).solve().conflict().value().constraints.size() ==
        answer.conflict().value().constraints.size());
  }
}

}  // namespace

TEST_CASE("the promised forms stay binary, and every question agrees with a naive evaluator") {
  for (int seed = 0; seed < seeds(1200); ++seed) check_program(seed, true);
}

TEST_CASE("every question agrees with a naive evaluator on wide programs") {
  for (int seed = 0; seed < seeds(1000); ++seed) check_program(seed, false);
}

TEST_CASE("large counts are exact on either side of their bound") {
  for (int seed = 0; seed < seeds(150); ++seed) {
    Random random(seed);
    const int size = random.between(10, 120);
    const int bound = random.between(1, size - 1);
    const std::string text =
        fmt::format("var x[1..{}], holds\nholds <-> (count(x) <= {})", size, bound);
    CAPTURE(text);
    Model model = model_from("count.tsat", text);
    for (const int trues : {bound - 1, bound, bound + 1, random.between(0, size)}) {
      Clause values;
      for (int v = 1; v <= size; ++v) values.push_back(v);
      random.shuffle(values);
      for (auto value = values.begin() + trues; value != values.end(); ++value) *value = -*value;
      values.push_back(trues <= bound ? size + 1 : -size - 1);
      REQUIRE(model.check(values).status() == Status::ok);
      REQUIRE(model.solve({.assumptions = values}).has_solution());
      values.back() = -values.back();
      REQUIRE(model.check(values).status() == Status::broken);
    }
  }
}

TEST_CASE("formulas that share parts through let stay small") {
  for (const char* step :
       {"f{0} & x[{1}] | !f{0} & y[{1}]", "f{0} xor (f{0} & x[{1}]) xor y[{1}]",
        "count(f{0}, f{0}, x[{1}], y[{1}], !f{0}) == 2", "f{0} | f{0} | x[{1}]"}) {
    constexpr int levels = 2000;
    std::string text = fmt::format("var x[1..{0}], y[1..{0}], z\nlet f0 = z\n", levels);
    for (int i = 1; i <= levels; ++i)
      text += fmt::format("let f{} = {}\n", i, fmt::format(fmt::runtime(step), i - 1, i));
    Model model = model_from("deep.tsat", text + fmt::format("f{}\n", levels));
    CAPTURE(step);
    CHECK(model.size().clauses < std::size_t{150} * levels);
    CHECK(model_from("flat.tsat", written(model, Format::tsat)).size().clauses <
          std::size_t{150} * levels);
  }
}

}  // namespace tsat::test
