#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <future>

#include "tests/support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

Model built_directly(const Cnf& cnf) {
  Builder builder;
  builder.add_variables(static_cast<std::size_t>(cnf.variables));
  for (const Clause& clause : cnf.clauses) builder.add_clause(clause);
  return builder.build();
}

// Raises the stop flag on entering a phase.
struct StopAt {
  explicit StopAt(Phase phase)
      : control{.stop = &flag, .progress = [this, phase](Phase now, std::size_t, std::size_t) {
                  flag = flag || now == phase;
                }} {}
  std::atomic<bool> flag = false;
  Control control;
};

}  // namespace

TEST_CASE("clauses that are added directly mix with text, and are cited with their labels") {
  Builder builder;
  const Literal wifi = builder.add_variable("Wi-Fi");
  const Literal first = builder.add_variables(2);
  builder.add_clause({-wifi, first}, "needs a radio");
  builder.add_text("more.tsat", "x2 -> x3");
  builder.add_clause({-first - 1});
  Model model = builder.build();

  const Conflict conflict = model.solve({.assumptions = {wifi}}).conflict().value();
  std::vector<std::string> cited;
  cited.reserve(conflict.constraints.size());
  for (const Constraint& c : conflict.constraints)
    cited.push_back(fmt::format("{}:{} {} {}", c.file, c.line, c.text, c.label.value_or("-")));
  CHECK(cited == std::vector<std::string>{"<clauses>:1 `Wi-Fi` -> x2 needs a radio",
                                          "more.tsat:1 x2 -> x3 -", "<clauses>:2 !x3 -",
                                          "--assume:1 `Wi-Fi` -"});
  CHECK_FALSE(model.solve().value(wifi));
}

TEST_CASE("solves under changing assumptions agree with solving afresh") {
  Random random(1);
  Cnf cnf = random.cnf(300, 250, 2, 2);
  Model model = built_directly(cnf);
  std::set<bool> verdicts;
  for (int round = 0; round < seeds(500); ++round) {
    Cnf assumed = cnf;
    Clause literals;
    for (int count = random.between(1, 12); count > 0; --count)
      assumed.clauses.push_back({literals.emplace_back(random.literal(300))});
    const Answer answer = model.solve({.assumptions = literals});
    REQUIRE((binary_part_is_satisfiable(assumed) ? satisfies(answer, assumed)
                                                 : answer.status() == Status::unsatisfiable));
    verdicts.insert(answer.has_solution());
  }
  CHECK(verdicts.size() == 2);
}

TEST_CASE("misuse is an error and not a crash") {
  Builder builder;
  builder.add_variable("a");
  CHECK_THROWS_AS(builder.add_variable("a"), Error);
  CHECK_THROWS_AS(builder.add_variable("a`b"), Error);
  for (const Literal literal : {0, 2, -2, INT32_MIN})
    CHECK_THROWS_AS(builder.add_clause({literal}), Error);
  builder.add_clause({});
  Model model = builder.build();
  CHECK_THROWS_AS(builder.build(), Error);
  CHECK_THROWS_AS(model.solve().value(1), Error);
  CHECK_THROWS_AS(model.why(2), Error);
  CHECK_THROWS_AS(model.check().to_string({.format = Format::html}), Error);

  Builder failed;
  CHECK_THROWS_AS(failed.add_text("in.cnf", "p cnf 9 2\n9 0\n"), Error);
  CHECK_THROWS_AS(failed.build(), Error);
}

TEST_CASE("an answer outlives its model") {
  const Answer answer = model_from("in.tsat", "var a\n\"yes\": a").solve({.assumptions = {-1}});
  CHECK(answer.conflict().value().constraints.at(0).label == "yes");
}

TEST_CASE("a variable that nothing mentions is false, on either engine") {
  for (const char* text :
       {"var a, b, c, idle; a | b", "var a, b, c, idle; a | b | c; prefer a xor b xor c"})
    CHECK_FALSE(model_from("in.tsat", text).solve().value(4));
}

TEST_CASE("a run that is stopped while minimising gives the conflict that it has") {
  Model model = model_from("in.tsat", "var a, b, c\na | b | c\n!a; !b; !c");
  const StopAt stop(Phase::minimising);
  model.set_control(stop.control);
  const Answer answer = model.solve();
  CHECK(answer.status() == Status::unsatisfiable);
  CHECK_FALSE(answer.conflict().value().minimal);
  CHECK(answer.conflict().value().steps.has_value());
  CHECK(has(answer.to_string(), "Not minimal"));
}

TEST_CASE("every question can be stopped, and the model then goes on") {
  Model model = model_from("in.tsat", "var x[1..2000]; for i in 1..2000 { prefer x[i] }");
  for (const auto& question : std::vector<std::function<Status()>>{
           [&] { return model.forced().status(); },
           [&] { return model.for_each_solution([](const Answer&) { return true; }); }}) {
    const StopAt stop(Phase::searching);
    model.set_control(stop.control);
    CHECK(question() == Status::unknown);
  }
  const StopAt stop(Phase::searching);
  model.set_control(stop.control);
  CHECK_FALSE(model.solve().undecided().empty());
  model.set_control({});
  CHECK(model.solve().value(2000));
  CHECK_THROWS_AS(Builder({.deadline = std::chrono::steady_clock::now()})
                      .add_text("in.tsat", "for i in 1..100000 { true }"),
                  Stopped);
}

TEST_CASE("formulas that are assumed agree with a model that has them, and are then forgotten") {
  for (int seed = 0; seed < seeds(30); ++seed) {
    Random random(seed);
    const std::string text = to_dimacs(random.cnf(12, 12, 2, seed % 2 == 0 ? 2 : 4));
    Model model = model_from("in.cnf", text);
    for (int round = 0; round < 40; ++round) {
      std::vector<std::string> formulas;
      Builder afresh;
      afresh.add_text("in.cnf", text);
      for (int count = random.between(1, 5); count > 0; --count) {
        std::string formula =
            random.pick(std::array{"@", "@ | @", "@ <-> @", "@ | @ | @", "@ & @ | @ & @ & @",
                                   "@ xor @ xor @", "count(@, @, @, @, @, @) == 2"});
        for (std::size_t at = 0; (at = formula.find('@')) != std::string::npos;)
          formula.replace(
              at, 1, fmt::format("{}x{}", random.chance(50) ? "!" : "", random.between(1, 12)));
        afresh.assume(formulas.emplace_back(formula));
      }
      INFO(text, fmt::format("{}", fmt::join(formulas, "\n")));
      Model whole = afresh.build();
      const Answer answer = model.solve({.tidy = round % 2 == 0, .formulas = formulas});
      REQUIRE(answer.status() == whole.solve({.explain = false}).status());
      REQUIRE(model.assuming({}, formulas).forced().to_string() == whole.forced().to_string());
      const SolutionFile json{"answer", answer.to_string({.format = Format::json})};
      if (answer.has_solution()) REQUIRE(whole.check_solution(json).status() == Status::ok);
      if (!answer.has_solution()) REQUIRE(answer.conflict().value().minimal);
    }
  }
}

TEST_CASE("an assumed count that makes a shortage is refuted by counting") {
  Model model = model_from("in.tsat", "var at[1..20, 1..19]\nfor p in 1..20 { any(at[p]) }");
  const Answer answer =
      model.solve({.formulas = {"all(count(at[p, h] for p in 1..20) <= 1 for h in 1..19)"}});
  CHECK(answer.conflict().value().sum.has_value());
}

TEST_CASE("wherever a solve under assumptions is stopped, the next is right") {
  // With `on`, five guests must share four chairs, which no single guess refutes.
  const std::string text =
      "var on, idle[1..2000], at[1..5, 1..4]\nfor i in 2..2000 { idle[i] -> idle[i - 1] }\n"
      "for g in 1..5 { on -> any(at[g]) }\nfor c in 1..4 { at_most_one(at[g, c] for g in 1..5) }";
  for (int calls = 0; calls < 12; ++calls) {
    Model model = model_from("in.tsat", text);
    model.solve({.assumptions = {-1}});
    std::atomic<bool> stop = false;
    int left = calls;
    model.set_control(
        {.stop = &stop, .progress = [&](Phase, std::size_t, std::size_t) { stop = left-- <= 0; }});
    CHECK(model.solve({.assumptions = {1}}).status() != Status::satisfiable);
    model.set_control({});
    CHECK(model.solve({.assumptions = {1}}).status() == Status::unsatisfiable);
  }
}

TEST_CASE("a why that is stopped while explaining keeps its verdict") {
  Model model = model_from(
      "in.tsat", "var a, b, c; a | b | c; a | !b | c; a | b | !c; a | !b | !c; !b | !c | !a");
  const StopAt stop(Phase::explaining);
  model.set_control(stop.control);
  const Answer answer = model.why(1);
  CHECK(answer.status() == Status::forced);
  CHECK_FALSE(answer.conflict().value().minimal);
}

TEST_CASE("separate models work on separate threads") {
  const auto work = [](int seed) {
    Random random(seed);
    Model rota = Builder()
                     .define("most_shifts", "6")
                     .add_file((source_folder / "examples/rota.tsat").string())
                     .build();
    return rota.solve().to_string() +
           built_directly(random.cnf(200, 400, 2, 2)).repair().to_string({.format = Format::json});
  };
  std::vector<std::future<std::string>> results;
  results.reserve(4);
  for (int seed = 0; seed < 4; ++seed)
    results.push_back(std::async(std::launch::async, work, seed));
  for (int seed = 0; seed < 4; ++seed)
    CHECK(results[static_cast<std::size_t>(seed)].get() == work(seed));
}

}  // namespace tsat::test
