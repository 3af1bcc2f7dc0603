// What a user gets without asking: tidy solutions, wishes, parameters and warnings.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using nlohmann::json;

std::string on_in(const Model& model, const Answer& answer) {
  std::string names;
  for (int v = 1; v <= static_cast<int>(model.size().variables); ++v) {
    if (answer.value(v)) names += (names.empty() ? "" : " ") + model.name(v);
  }
  return names;
}

std::string on_in_solution_of(const std::string& text) {
  Model model = model_from("in.tsat", text);
  return on_in(model, model.solve());
}

std::string error_with(const std::string& data, const std::string& text) {
  try {
    Builder().add_data_text("data.json", data).add_text("in.tsat", text).build();
  } catch (const Error& error) {
    return error.diagnostics().front().message;
  }
  return "";
}

// With `on`, each of two long chains of parities over the same variables gives another result. No
// sum shows that, and resolution takes exponential time.
std::string hard_wish() {
  std::string forwards = "p[0]";
  std::string shuffled = "p[0]";
  for (int i = 1; i <= 100; ++i) {
    forwards += fmt::format(" xor p[{}]", i);
    shuffled += fmt::format(" xor p[{}]", i * i * i % 101);
  }
  return fmt::format(
      "var on, p[0..100], before, after\non -> ({}) & !({})\n"
      "prefer before\n\"hard\": prefer on\nprefer after\n\"late\": prefer !before",
      forwards, shuffled);
}

}  // namespace

TEST_CASE("a solution has nothing needless on, and takes the earlier alternative") {
  const std::string names = "var app, mysql, postgres, sqlite, p, q\n";
  CHECK(on_in_solution_of(names + "app; app -> sqlite | postgres | mysql") == "app sqlite");
  CHECK(on_in_solution_of(names + "app -> sqlite | postgres | mysql").empty());
  CHECK(on_in_solution_of(names + "sqlite | mysql") == "sqlite");
  CHECK(on_in_solution_of(names + "mysql | sqlite") == "mysql");
  CHECK(on_in_solution_of(names + "(sqlite | postgres) | mysql; !sqlite") == "postgres");
  CHECK(on_in_solution_of(names + "exactly_one(postgres, sqlite, mysql)") == "postgres");
  CHECK(on_in_solution_of(names + "p <-> q; p | app; app | mysql; p | app | mysql") == "app");
  CHECK(on_in_solution_of(names + "prefer sqlite | postgres | mysql") == "sqlite");
  CHECK(on_in_solution_of("var x[1..6]; count(x) >= 4") == "x[1] x[2] x[3] x[4]");
}

TEST_CASE("a large count leaves no more on than it asks for") {
  for (const int least : {30, 1500, 2900}) {
    const std::string on = on_in_solution_of(fmt::format("var x[1..3000]; count(x) >= {}", least));
    CHECK(std::ranges::count(on, 'x') == least);
  }
}

TEST_CASE("the solutions of why, repair and assumptions are tidy too") {
  Model model = model_from("in.tsat", "var app, a, b, c, idle; app -> a | b | c");
  CHECK(on_in(model, model.why(-1)) == "app a");
  CHECK(on_in(model, model.solve({.assumptions = {1, -2}})) == "app b");
  CHECK(on_in(model, model.solve({.assumptions = {-1}})).empty());

  Model broken = model_from("in.tsat", "var a, b, c, d; a | b | c; d; !d; prefer c; prefer !d");
  const Answer repaired = broken.repair();
  CHECK(on_in(broken, repaired) == "c d");
  CHECK(repaired.refused().at(0).text == "!d");
}

TEST_CASE("a hard wish holds up no other, and a stop leaves it undecided") {
  Model model = model_from("in.tsat", hard_wish());
  std::atomic<bool> stop = false;
  std::size_t furthest = 0;
  model.set_control({.stop = &stop, .progress = [&](Phase phase, std::size_t done, std::size_t) {
                       if (phase != Phase::searching) return;
                       stop = stop || done < furthest;  // it has come back for the hard one
                       furthest = done;
                     }});
  const Answer answer = model.solve();
  REQUIRE(answer.status() == Status::satisfiable);
  CHECK(on_in(model, answer) == "before after");
  CHECK(answer.undecided().at(0).label == "hard");
  CHECK(answer.refused().at(0).label == "late");
  CHECK(has(answer.to_string(), "Undecided: 1 of 4 wishes"));

  const Sandbox box;
  box.write("hard.tsat", hard_wish());
  const Outcome outcome =
      box.run_patiently("tsat solve hard.tsat --time-limit $seconds --format json",
                        [](const Outcome& run) { return has(run.output, R"("label": "hard")"); });
  CHECK(outcome.code == 0);
  CHECK(json::parse(outcome.output).at("undecided").at(0).at("label") == "hard");
}

TEST_CASE("each of several solutions lists the wishes that it breaks") {
  std::istringstream lines(Sandbox()
                               .run("echo 'var x[1..4]; prefer x[1]; prefer count(x) == 2' | tsat "
                                    "solve - --all --format json")
                               .output);
  int solutions = 0;
  for (std::string line; std::getline(lines, line); ++solutions) {
    const json answer = json::parse(line);
    const json& x = answer.at("solution").at("x");
    json expected = json::array();
    if (x.at("1") == false) expected.push_back("x[1]");
    if (std::count(x.begin(), x.end(), true) != 2) expected.push_back("count(x) == 2");
    json texts = json::array();
    for (const json& wish : answer.at("refused")) texts.push_back(wish.at("text"));
    CHECK(texts == expected);
  }
  CHECK(solutions == 16);
}

TEST_CASE("a parameter whose default is an enum's member takes only that enum's") {
  const std::string model =
      "enum Env { dev, prod }; enum Other { qa }; param env = prod; param more = [dev]";
  CHECK(error_with(R"({"env": "dev", "more": ["prod", "dev"]})", model).empty());
  CHECK(error_with(R"({"env": "prdo"})", model) == "`env` cannot be \"prdo\"");
  CHECK(error_with(R"({"env": "qa"})", model) == "`env` cannot be \"qa\"");
  CHECK(error_with(R"({"more": ["dev", "prdo"]})", model) == "`more` cannot be \"prdo\"");
  CHECK(error_with(R"({"env": "any text"})", "param env = \"prod\"").empty());
}

TEST_CASE("an unused key is an error if it looks like a mistake, and else a warning in the JSON") {
  const std::string model = "param rooms = 2; var open, x[1..2]";
  CHECK(has(error_with(R"({"roms": 3})", model), "`rooms` is left at its default"));
  CHECK(has(error_with(R"({"Rooms": 3})", model), "`rooms` is left at its default"));
  CHECK(has(error_with(R"({"open": true})", model), "`open` is a variable"));
  CHECK(has(error_with(R"({"x": {"1": true}})", model), "`x` is a variable"));
  CHECK(
      has(error_with(R"({"status": "satisfiable", "solution": {}})", model), "this is a solution"));

  Model warned = Builder()
                     .add_data_text("data.json", R"({"room": 1, "rooms": 3})")
                     .add_text("in.tsat", model)
                     .build();
  for (const Answer& answer : {warned.solve(), warned.forced(), warned.check()}) {
    CHECK(json_of(answer).at("warnings").at(0).at("message") == "no parameter uses the key `room`");
  }
}

TEST_CASE("a parameter cannot be set once it has been read") {
  CHECK_THROWS_AS(Builder().add_text("in.tsat", "param n = 1").define("n", "2"), Error);
  CHECK_THROWS_AS(
      Builder().add_text("in.tsat", "param n = 1").add_data_text("d.json", R"({"n": 2})"), Error);
}

TEST_CASE("every kind of input counts towards the limit on constraints") {
  const auto nearly_full = [] {
    return std::move(Builder({}, 10).add_text("in.tsat", "var x1" + repeated("; true", 8)));
  };
  Builder direct = nearly_full();
  direct.add_clause({1});
  direct.add_clause({1});
  CHECK_THROWS_AS(direct.add_clause({1}), Error);
  CHECK_THROWS_AS(
      nearly_full().add_text("in.cnf", "p cnf 1 3\n1 0\n1 0\n1 0\nc" + repeated(" ", 40)), Error);
  CHECK_THROWS_AS(nearly_full().add_text("in.katu", "2 3\n" + repeated("0 1 1 OR\n", 3)), Error);
  CHECK_THROWS_AS(nearly_full().add_text("in.laser", "-...\n"), Error);
}

TEST_CASE("writing an answer obeys a deadline, and a conflict comes whole or not at all") {
  const Control overdue{.deadline = std::chrono::steady_clock::now()};
  const auto written_late = [&](const Answer& answer) {
    std::string text;
    answer.write([&](std::string_view piece) { text += piece; }, {.format = Format::json}, overdue);
    return json::parse(text);
  };
  const auto chain = [](int length, const char* label) {
    return model_from(
               "in.tsat",
               fmt::format(
                   "var x[0..{0}]; x[0]; !x[{0}]\nfor i in 1..{0} {{ {1}: x[i - 1] -> x[i] }}",
                   length, label))
        .solve();
  };
  const json brief = written_late(chain(2, "\"{i} {max(j for j in 1..900000)}\""));
  CHECK(brief.at("conflict").at("constraints").back().at("label") ==
        "2 {max(j for j in 1..900000)}");

  std::atomic<bool> stop = false;
  const auto interrupt = [&](std::string_view /*piece*/) { stop = true; };
  CHECK_THROWS_AS(chain(5000, "\"\"").write(interrupt, {.format = Format::json}, {.stop = &stop}),
                  Stopped);
}

}  // namespace tsat::test
