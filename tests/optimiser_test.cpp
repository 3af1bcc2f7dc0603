// Each of the optimiser's strategies by itself, and runs that are long or stopped.
#include "runtime/goals/optimiser.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "compiler/goals.hpp"
#include "compiler/language/tsat_input.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/goals/strategies.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/valued_program.hpp"

namespace tsat::test {
namespace {

using runtime::Int128;

// The standing that each strategy reaches alone, from the same first solution.
std::vector<runtime::Standing> standings_for(const std::string& text) {
  runtime::Control control;
  compiler::ProgramBuilder builder(compiler::SizeLimit(default_max_size), control);
  compiler::Parameters parameters;
  compiler::add_tsat(builder, parameters, std::make_shared<sources::Source>("in.tsat", text), {});
  const auto program = std::move(builder).finish();
  const runtime::Goals goals = compiler::lower_goals(*program, nullptr, control);
  const auto& objective = std::get<runtime::Objective>(goals.stages.at(0));
  runtime::Formula formula = program->formula;
  const runtime::Assignment first = runtime::decide(formula, control).value();
  formula.widen_to(objective.gauges.user_variables());
  formula.append(objective.gauges);

  const runtime::Costs costs(objective);
  const runtime::Problem problem{formula, objective, costs, goals.grids};
  runtime::Referee referee(formula, objective);
  const runtime::PartialAssignment facts = referee.consequences({});
  std::vector<runtime::Standing> standings;
  for (const auto& strategy :
       {search_cores(problem, facts), search_downwards(problem, facts),
        search_linearly(problem, facts), search_neighbourhoods(problem, runtime::Temper::steady)}) {
    referee.standing = first_standing(objective, first, formula.variables());
    const std::atomic<bool> never = false;
    runtime::Effort effort(standings.size() < 3 ? 10'000'000 : 20'000, control, never);
    const Int128 bound = strategy->take_turn(referee, effort);
    standings.push_back({{}, referee.standing.cost, std::min(bound, referee.standing.cost)});
  }
  return standings;
}

// It takes some rounds to prove, and far longer with more people.
std::string rota(int people, int days) {
  return fmt::format(R"(
var shift[1..{0}, 1..{1}] in ["off", "early", "late"]
let works(p, d) = shift[p, d] != "off"
for p in 1..{0} {{
  count(works(p, d) for d in 1..{1}) <= {1} * 4 / 7
  for d in 2..{1} {{ shift[p, d - 1] == "late" -> shift[p, d] != "early" }}
  for d in 3..{1} {{ works(p, d - 1) -> works(p, d - 2) | works(p, d) }}
  for d in 3..{1} {{ works(p, d - 2) & works(p, d) -> works(p, d - 1) }}
  for d in 5..{1} {{ !all(works(p, e) for e in d - 4..d) }}
}}
minimize sum(100 * abs(count(shift[p, d] == s for p in 1..{0}) - {0} / 4 - (d * d) % 2) for d in 1..{1}, s in ["early", "late"]) +
  sum((p * 7 + d * d) % 5 * works(p, d) for p in 1..{0}, d in 1..{1})
)",
                     people, days);
}

}  // namespace

TEST_CASE("each strategy is sound alone, and all that prove reach the optimum") {
  int linear_proofs = 0;
  int neighbourhood_optima = 0;
  const int trials = seeds(300);
  for (int seed = 0; seed < trials; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    ValuedGenerator generator(random);
    ValuedProgram& program = generator.program();
    for (int rules = random.between(0, 5); rules > 0; --rules) {
      if (random.chance(25)) generator.define();
      const Expression formula = generator.formula(random.between(0, 3));
      if (any(formula.column & program.solutions())) program.require(formula);
    }
    const Expression one = generator.number(random.between(1, 3));
    const Expression other = generator.number(random.between(0, 2));
    program.add_line(fmt::format("minimize ({} - 2 * {})", one.text, other.text));
    CAPTURE(program.text);
    const Column cost = one.column - 2 * other.column;
    const std::int64_t least = Column(cost[program.solutions() == 1]).min();

    const auto standings = standings_for(program.text);
    for (const runtime::Standing& standing : standings) {
      REQUIRE(static_cast<std::int64_t>(standing.cost) >= least);
      REQUIRE((standing.bound <= least));
    }
    REQUIRE(standings[0].is_settled());
    REQUIRE(standings[1].is_settled());
    linear_proofs += standings[2].is_settled() ? 1 : 0;
    neighbourhood_optima += standings[3].cost == least ? 1 : 0;
  }
  CHECK(linear_proofs > trials * 3 / 4);
  // Neighbourhoods promise no optimum. This shows that they do search.
  CHECK(neighbourhood_optima > trials / 2);
}

TEST_CASE("a run of many rounds gives the same result on one thread and on two") {
  std::vector<std::string> answers;
  for (const unsigned threads : {1U, 2U}) {
    int rounds = 0;
    Model model = model_from("rota.tsat", rota(10, 12));
    model.set_control(
        {.threads = threads, .standing = [&](std::int64_t, std::int64_t) { ++rounds; }});
    const Answer answer = model.solve();
    CHECK(answer.optimal());
    CHECK(rounds > 2);
    answers.push_back(answer.to_string({.format = Format::json}));
  }
  CHECK(answers[0] == answers[1]);
}

TEST_CASE("a run that is stopped has its best solution, its bound and its undecided wishes") {
  std::atomic<bool> stop = false;
  std::vector<std::pair<std::int64_t, std::int64_t>> heard;
  Model model = model_from(
      "rota.tsat", rota(30, 28) + "prefer false\nmaximize count(works(1, d) for d in 1..28)");
  model.set_control({.stop = &stop, .standing = [&](std::int64_t best, std::int64_t bound) {
                       heard.emplace_back(best, bound);
                       stop = heard.size() == 4;
                     }});
  const Answer answer = model.solve();
  REQUIRE(answer.status() == Status::satisfiable);
  CHECK_FALSE(answer.optimal());
  const Objective cost = answer.objectives().at(0);
  CHECK(cost.value < heard.front().first);
  CHECK(cost.value <= heard.back().first);
  CHECK(cost.bound >= heard.back().second);
  CHECK(cost.bound < cost.value);
  CHECK(answer.objectives().at(1).bound == 28);
  CHECK(answer.undecided().size() == 1);

  const Sandbox box;
  box.write("best.json", answer.to_string({.format = Format::json}));
  stop = false;
  CHECK(model.check_file(box / "best.json").status() == Status::ok);
}

TEST_CASE("a time limit and Ctrl-C both write the best solution so far") {
  const Sandbox box;
  box.write("rota.tsat", rota(30, 28));
  for (const auto& [command, code] : {std::pair{"tsat solve --time-limit $seconds", 0},
                                      {"timeout --foreground --preserve-status -s INT $seconds env "
                                       "--default-signal=INT tsat solve",
                                       130}}) {
    const Outcome outcome =
        box.run_patiently(fmt::format("rm -f best; {} rota.tsat --format json -o best", command),
                          [&](const Outcome&) { return exists(box / "best"); });
    CHECK(outcome.code == code);
    CHECK(json::parse(box.read("best")).at("optimal") == false);
    CHECK(box.run("tsat check rota.tsat --solution best").code == 0);
  }
}

TEST_CASE("a repair that is stopped has the drops that it knew") {
  std::atomic<bool> stop = false;
  Model model = model_from("m.tsat", "var x[1..3000]; for i in 1..3000 { x[i]; !x[i] }");
  for (const Phase phase : {Phase::searching, Phase::explaining}) {
    bool has_searched = false;
    stop = false;
    model.set_control({.stop = &stop, .progress = [&](Phase now, std::size_t done, std::size_t) {
                         has_searched = has_searched || (now == Phase::searching && done > 100);
                         stop = stop || (has_searched && now == phase);
                       }});
    const Answer answer = model.repair();
    const bool is_complete = phase == Phase::explaining;
    CHECK(answer.status() == (is_complete ? Status::repaired : Status::unknown));
    CHECK(answer.has_solution() == is_complete);
    CHECK((answer.drops().size() == 3000) == is_complete);
    CHECK(answer.drops().at(40).constraint.text == "!x[i]");
    CHECK(json_of(answer).at("drop").size() == answer.drops().size());
  }
}

TEST_CASE("many small independent choices are optimised, and a wish is weighed under assumptions") {
  Model model =
      model_from("m.tsat",
                 "var x[1..9000]; for i in 1..3000 { count(x[3 * i - k] for k in 0..2) >= 2 }\n"
                 "minimize count(x)\nprefer !x[2]");
  const Answer answer = model.solve({.assumptions = {model.literal("!x[1]")}});
  CHECK(answer.objectives().at(0).value == 6000);
  REQUIRE(answer.refusals().size() == 1);
  CHECK(answer.refusals()[0].constraints.back().file == "--assume");
}

}  // namespace tsat::test
