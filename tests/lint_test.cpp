#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "tests/support/models.hpp"
#include "tests/support/random_program.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

std::string place_in(const std::string& key) { return key.substr(0, key.find(' ')); }

Table conjunction(const Truth& truth, const std::function<bool(const std::string& key)>& is_in) {
  Table table = Table().set();
  for (const Statement& each : truth.constraints) {
    if (is_in(each.key)) table &= each.table;
  }
  return table;
}

void check_redundancy(const Truth& truth, const std::string& place, const Conflict& reason) {
  const Table denial = ~conjunction(truth, [&](const auto& key) { return place_in(key) == place; });
  std::set<std::string> cited;
  for (const Constraint& constraint : reason.constraints) cited.insert(key_of(constraint));
  REQUIRE(
      (conjunction(truth, [&](const auto& key) { return cited.contains(key); }) & denial).none());
  for (const std::string& spared : cited) {
    REQUIRE(place_in(spared) != place);
    REQUIRE(
        (conjunction(truth, [&](const auto& key) { return key != spared && cited.contains(key); }) &
         denial)
            .any());
  }
}

std::vector<std::string> subjects(const std::string& text, FindingKind kind) {
  std::vector<std::string> all;
  for (const Finding& finding : model_from("a.tsat", text).lint().findings()) {
    if (finding.kind == kind) all.push_back(finding.subject);
  }
  return all;
}

using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE(
    "the redundant statements of random programs are those of brute force, with minimal reasons") {
  for (int seed = 0; seed < seeds(600); ++seed) {
    Random random(seed);
    const auto [text, truth] = random_program(random, seed % 3 == 0);
    const Table solutions = solutions_of(truth);
    if (solutions.none()) continue;
    INFO(seed);
    std::set<std::string> expected;
    for (const Statement& each : truth.constraints) {
      if (conjunction(truth, [&](const auto& key) {
            return place_in(key) != place_in(each.key);
          }) == solutions)
        expected.insert(place_in(each.key));
    }
    std::set<std::string> found;
    for (const Finding& finding : model_from("random.tsat", text).lint().findings()) {
      if (finding.kind != FindingKind::redundant) continue;
      const std::string place = fmt::format("{}:{}", finding.line, finding.column);
      found.insert(place);
      check_redundancy(truth, place, finding.reason.value());
    }
    REQUIRE(found == expected);
  }
}

TEST_CASE("the redundant clauses of hard formulas are those that a solve of their own finds") {
  for (int seed = 0; seed < seeds(3); ++seed) {
    Random random(seed);
    Cnf wide{70, {}};
    while (wide.clauses.size() < 280)
      wide.clauses.push_back({random.literal(70), random.literal(70), random.literal(70)});
    for (Clause& clause : wide.clauses)
      clause[0] = std::ranges::max(clause) > 0 ? clause[0] : -clause[0];
    std::vector<std::uint32_t> expected;
    for (std::size_t c = 0; c < wide.clauses.size(); ++c) {
      Cnf denied = wide;
      denied.clauses.erase(denied.clauses.begin() + static_cast<std::ptrdiff_t>(c));
      for (const int literal : wide.clauses[c]) denied.clauses.push_back({-literal});
      if (!model_from("a.cnf", to_dimacs(denied)).solve({.explain = false}).has_solution())
        expected.push_back(static_cast<std::uint32_t>(c + 2));
    }
    std::vector<std::uint32_t> found;
    for (const Finding& finding : model_from("a.cnf", to_dimacs(wide))
                                      .lint({.reasons = LintOptions::Reasons::as_in_text})
                                      .findings())
      found.push_back(finding.line);
    CHECK(found == expected);
  }
}

TEST_CASE("a rule never applies only if it does in no pass") {
  CHECK(subjects("var x[1..3], y\n!x[1]\nfor i in 1..3 { x[i] -> y }", FindingKind::never_applies)
            .empty());
  CHECK(subjects("var x[1..3], y\n!any(x)\nfor i in 1..3 { (x[i] -> y) }\nx[1] <-> y",
                 FindingKind::never_applies) == Texts{"(x[i] -> y)"});
  CHECK(subjects("var n in 1..9; var y\nn < 5\nn > 6 -> y\nn > 3 -> y",
                 FindingKind::never_applies) == Texts{"n > 6 -> y"});
}

TEST_CASE("a formula that many rules share is linted like any other") {
  CHECK(subjects("var x[1..30], a, b, c\nlet few = count(x) <= 4\na -> few\nb -> few\na & c -> "
                 "few\ncount(x) >= 3",
                 FindingKind::redundant) == Texts{"a & c -> few"});
}

TEST_CASE("a declaration is unused if no text mentions it") {
  CHECK(
      subjects("param n = 1; param m = 2; enum E { p, q }; enum F { r }; let f(k) = k; let s = p\n"
               "var a, b, c, x[1..n]; show c\nfor i in 1..2 { let t = 1; let u = 2; a | x[u - 1] }",
               FindingKind::unused) == Texts{"m", "F", "f", "s", "b", "t"});
  const Sandbox box;
  box.write("base.tsat", "var a, b, c\n");
  box.write("main.tsat", "include \"base.tsat\"\na\n");
  CHECK(box.run("tsat lint main.tsat --assume b")
            .output.starts_with("base.tsat:1:11: warning: the variable `c`"));
  CHECK(box.run("tsat lint main.tsat --ignore unused --format json").output ==
        "{\"status\": \"ok\", \"findings\": []}\n");
}

TEST_CASE("lint answers as solve does when there is no solution, and can be stopped") {
  Model model = model_from("a.tsat", few_pigeons);
  CHECK(model.lint().to_string() == model.solve().to_string());
  Model hard = model_from(
      "a.tsat", replaced(pigeons, "{ any(at[p]) }", "{ on -> any(at[p]) }").insert(4, "on, "));
  hard.set_control({.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200)});
  CHECK(hard.lint().status() == Status::unknown);
}

}  // namespace tsat::test
