// The ways round work that would be quadratic, each against the plain way.

#include "runtime/questions/shortcuts.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "runtime/encoding/cardinality.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/explain/minimise.hpp"
#include "runtime/explain/vicinity.hpp"
#include "runtime/questions/swaps.hpp"
#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using runtime::id_at;

runtime::Formula formula_of(const Cnf& cnf) {
  runtime::Formula formula;
  formula.add_variables(static_cast<std::size_t>(cnf.variables));
  for (const Clause& clause : cnf.clauses) {
    std::vector<runtime::Literal> literals;
    std::ranges::transform(clause, std::back_inserter(literals), runtime::Literal::from_number);
    formula.add_clause(literals);
    formula.end_constraint();
  }
  return formula;
}

bool is_satisfiable(const Cnf& cnf) {
  return model_from("a.cnf", to_dimacs(cnf)).solve({.explain = false}).has_solution();
}

}  // namespace

TEST_CASE("shortcuts refute only what is impossible, and see along a chain") {
  for (int seed = 0; seed < seeds(100); ++seed) {
    Random random(seed);
    Cnf cnf = random.cnf(60, 70, 2, 2);
    const runtime::Formula formula = formula_of(cnf);
    const runtime::Propagator propagator(formula);
    const runtime::Shortcuts shortcuts(propagator);
    cnf.clauses.emplace_back();
    for (int literal = -60; literal <= 60; ++literal) {
      cnf.clauses.back() = {literal};
      if (literal != 0 && shortcuts.refute(runtime::Literal::from_number(literal)))
        REQUIRE_FALSE(binary_part_is_satisfiable(cnf));
    }
  }
  Cnf chain{1002, {{-1001, 7}, {-1001, -900}, {-1002, 900}, {-1002, -7}}};
  for (int v = 1; v < 1000; ++v) chain.clauses.push_back({-v, v + 1});
  const runtime::Formula formula = formula_of(chain);
  const runtime::Propagator propagator(formula);
  CHECK(runtime::Shortcuts(propagator).refute(runtime::Literal::from_number(1001)));
  CHECK_FALSE(runtime::Shortcuts(propagator).refute(runtime::Literal::from_number(1002)));
}

TEST_CASE("the members of a large count can swap, unless something else holds them") {
  constexpr std::size_t members = 300;
  runtime::Control control;
  runtime::SizeBudget budget(control);
  runtime::Formula formula;
  formula.add_variables(members);
  runtime::ClauseWriter writer(formula, budget);
  std::array<std::vector<runtime::Literal>, 2> by_sign;
  for (std::size_t v = 0; v < members; ++v) {
    formula.inequalities().add(by_sign[0].emplace_back(id_at<runtime::Variable>(v)));
    by_sign[1].push_back(~by_sign[0].back());
  }
  formula.inequalities().end({.bound = 7});
  runtime::encode_at_most(writer, {}, by_sign[0], 7);
  runtime::encode_at_most(writer, {}, by_sign[1], members - 7);
  formula.end_constraint();
  formula.add_fact(by_sign[1][5]);
  formula.add_fact(by_sign[0][6]);
  formula.seal();

  runtime::IdSet<runtime::Variable> varies(formula.variables());
  runtime::find_swappable(formula, runtime::ClauseIndex(formula),
                          runtime::decide(formula, control).value(), varies, control);
  std::size_t count = 0;
  varies.for_each([&](runtime::Variable /*variable*/) { ++count; });
  CHECK(count > members / 2);
  CHECK_FALSE((varies.contains(runtime::Variable{5}) || varies.contains(runtime::Variable{6})));
}

TEST_CASE("forced is right beside a large count") {
  for (int seed = 0; seed < seeds(10); ++seed) {
    Random random(seed);
    std::string text = fmt::format("var x[1..220]\ncount(x) == {}\n", random.between(1, 4));
    for (int i = 0; i < 60; ++i) {
      text +=
          fmt::format(fmt::runtime(random.pick(std::array{"x[{}] -> x[{}]\n", "x[{}] <-> x[{}]\n",
                                                          "x[{}] -> x[{}] & x[{}]\n"})),
                      random.between(1, 220), random.between(1, 220), random.between(1, 220));
    }
    Model model = model_from("a.tsat", text);
    std::vector<int> expected;
    for (int v = 1; v <= 220; ++v) {
      if (!model.solve({.assumptions = {v}}).has_solution()) expected.push_back(-v);
    }
    CHECK(model.forced().forced() == expected);
  }
}

TEST_CASE("a core is found in the vicinity, if there is one") {
  Cnf cnf{300, {}};
  for (int v = 1; v < 300; v += 3) {
    for (int signs = 0; signs < 8; ++signs)
      cnf.clauses.push_back(
          {signs % 2 == 0 ? v : -v, signs % 4 < 2 ? v + 1 : -v - 1, signs < 4 ? v + 2 : -v - 2});
  }
  const runtime::Formula formula = formula_of(cnf);
  runtime::Vicinity vicinity(formula);
  runtime::Control control;
  const runtime::ConstraintId centre{83};
  Cnf core{300, {}};
  const auto found = vicinity.core_round(centre, [](auto /*id*/) { return true; }, control);
  for (const runtime::ConstraintId id : found.value())
    core.clauses.push_back(cnf.clauses[index(id)]);
  CHECK(core.clauses.size() == 8);
  CHECK_FALSE(is_satisfiable(core));
  CHECK_FALSE(vicinity.core_round(centre, [](auto id) { return index(id) != 80; }, control));
}

TEST_CASE("a long chain of wide rules is a minimal conflict") {
  const Conflict conflict = model_from("a.tsat",
                                       "var x[1..3000], spare\nx[1]; x[2]; spare | x[9] | x[5]\n"
                                       "for i in 3..3000 { x[i - 2] & x[i - 1] -> x[i] }\n!x[3000]")
                                .solve()
                                .conflict()
                                .value();
  CHECK(conflict.minimal);
  CHECK(conflict.constraints.size() == 3001);
}

TEST_CASE("data that is alike stays distinct where it differs") {
  const Answer answer =
      Builder()
          .add_data_text(
              "d.json",
              R"({"d": [[1, "1"], ["1", 1], [1, "1"], {"a": [0]}, {"a": [false]}, {"a": [null]}, {"b": [0]}, {"a": [0]}, [], {}]})")
          .add_text("a.tsat", "param d; show n = len(unique(d))")
          .build()
          .solve();
  CHECK(answer.shown().at(0).second == Value(8));
}

TEST_CASE("a core of long chains is minimal only if none of them is spare") {
  for (int seed = 0; seed < seeds(30); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cnf cnf{1, {}};
    const auto add_chain = [&](int from, int to) {
      for (int links = random.between(500, 600); links > 0; --links) {
        const int link = ++cnf.variables * random.pick(std::array{1, -1});
        cnf.clauses.push_back({-std::exchange(from, link), link});
      }
      cnf.clauses.push_back({-from, to});
    };
    add_chain(1, -1);
    add_chain(-1, 1);
    const bool has_spare = seed % 3 > 0;
    const int apart = ++cnf.variables;
    if (has_spare) seed % 3 == 1 ? add_chain(1, -1) : add_chain(apart, apart);
    random.shuffle(cnf.clauses);

    runtime::Control control;
    const runtime::Core core = runtime::minimise(formula_of(cnf), control);
    Cnf kept{cnf.variables, {}};
    for (const auto id : core.constraints) kept.clauses.push_back(cnf.clauses[runtime::index(id)]);
    CHECK(core.minimal);
    CHECK((kept.clauses.size() < cnf.clauses.size()) == has_spare);
    CHECK_FALSE(binary_part_is_satisfiable(kept));
  }
}

}  // namespace tsat::test
