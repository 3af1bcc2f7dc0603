// Conflicts that add up, against brute force and at full size.

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/support/cnf.hpp"
#include "tests/support/reason_check.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

using Texts = std::vector<std::string>;

/// Makes programs in which takers compete for places that are about too few.
class TightGenerator {
 public:
  TightGenerator(Random& random, bool has_values, std::int64_t scale)
      : random_(random),
        has_values_(has_values),
        scale_(scale),
        takers_(has_values ? 6 : 4),
        program_(variables()) {
    for (int taker = 0; taker < takers_; ++taker) require_of_taker(taker);
    for (int place = 0; place < places; ++place) require_of_place(place);
    for (int more = random.between(0, 3); more > 0; --more) require_something();
  }

  const ValuedProgram& program() const { return program_; }
  Expression taken() {
    return read(takes(random_.between(0, takers_ - 1), random_.between(0, places - 1)));
  }

 private:
  static constexpr int places = 3;

  std::vector<World::Variable> variables() {
    are_integers_ = random_.chance(50);
    std::vector<World::Variable> all{{"p", {false, true}}};
    for (int taker = 0; taker < takers_; ++taker) {
      if (has_values_) {
        all.push_back({fmt::format("v{}", taker), are_integers_
                                                      ? std::vector<json>{0, 1, 2}
                                                      : std::vector<json>{"red", "blue", "green"}});
      }
      for (int place = 0; place < places && !has_values_; ++place)
        all.push_back({takes(taker, place), {false, true}});
    }
    return all;
  }

  std::string takes(int taker, int place) const {
    if (!has_values_) return fmt::format("t{}_{}", taker, place);
    if (are_integers_) return fmt::format("v{} == {}", taker, place);
    return fmt::format(R"(v{} == "{}")", taker,
                       std::array{"red", "blue", "green"}.at(static_cast<std::size_t>(place)));
  }
  Expression read(const std::string& text) const { return {text, program_.world.read(text)}; }

  void require_total(const Texts& members, bool is_lower, std::int64_t bound) {
    const std::int64_t unit = random_.chance(30) ? scale_ : 1;
    Texts summands;
    Column total = program_.world.constant(0);
    for (const std::string& member : members) {
      const std::int64_t weight = unit == 1 ? 1 : unit + random_.between(0, 1);
      summands.push_back(fmt::format("{} * ({})", weight, member));
      total += weight * program_.world.read(member);
    }
    bound = bound * unit + (unit == 1 || is_lower ? 0 : random_.between(0, 3));
    Expression rule{
        fmt::format("sum({}) {} {}", fmt::join(summands, ", "), is_lower ? ">=" : "<=", bound),
        is_lower ? truth(total >= bound) : truth(total <= bound)};
    if (random_.chance(10)) rule = {"p -> " + rule.text, rule.column | read("!p").column};
    program_.require(rule);
  }

  void require_of_taker(int taker) {
    if (has_values_) return;
    Texts members;
    for (int place = 0; place < places; ++place) members.push_back(takes(taker, place));
    require_total(members, true, random_.chance(80) ? 1 : 2);
    if (random_.chance(30)) require_total(members, false, random_.between(1, 2));
  }

  void require_of_place(int place) {
    Texts members;
    for (int taker = 0; taker < takers_; ++taker) members.push_back(takes(taker, place));
    if (random_.chance(75)) {
      require_total(members, false, random_.chance(has_values_ ? 70 : 15) ? 2 : 1);
      return;
    }
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Expression both = read(members[i] + " & " + members[j]);
        program_.require({"!(" + both.text + ")", 1 - both.column});
      }
    }
  }

  void require_something() {
    Texts members;
    const int kind = random_.between(0, has_values_ && are_integers_ ? 4 : 3);
    for (int taker = 0; taker < takers_; ++taker) {
      const int place = random_.between(0, places - 1);
      if (kind == 1)
        members.push_back(takes(taker, place) + " | " + takes(taker, (place + 1) % places));
      if (kind == 2)
        members.push_back(takes(taker, place) + " & " + takes((taker + 1) % takers_, 0));
      if (kind == 4) members.push_back(fmt::format("v{}", taker));
    }
    if (members.empty()) {
      program_.require(kind == 0 ? taken() : read("p"));
    } else {
      require_total(members, random_.chance(40), random_.between(1, kind == 4 ? 9 : 3));
    }
  }

  Random& random_;
  bool has_values_;
  bool are_integers_ = false;
  std::int64_t scale_;
  int takers_;
  ValuedProgram program_;
};

// Returns how many of the reasons were sums.
int check_tight_program(int seed, std::int64_t scale) {
  CAPTURE(seed);
  Random random(seed);
  TightGenerator generator(random, seed % 2 == 0, scale);
  const ValuedProgram& program = generator.program();
  CAPTURE(program.text);
  Model model = model_from("in.tsat", program.text);
  int sums = 0;
  const auto check = [&](const json& reason, const Expression* goal) {
    check_reason(program, reason, goal);
    sums += reason.at("sum").is_null() ? 0 : 1;
  };
  const Answer answer = model.solve();
  REQUIRE(answer.has_solution() == any(program.solutions()));
  if (answer.has_solution()) {
    const Expression one = generator.taken();
    const Expression goal{"!(" + one.text + ")", 1 - one.column};
    const json why = json_of(model.why(goal.text));
    REQUIRE(why.contains("reason") != any(program.solutions() & one.column));
    if (why.contains("reason")) check(why.at("reason"), &goal);
    return sums;
  }
  check(json_of(answer).at("conflict"), nullptr);
  if (seed % 5 != 0) return sums;
  for (const Format format : {Format::text, Format::html, Format::dot})
    REQUIRE_FALSE(answer.to_string({.format = format, .full = seed % 3 == 0}).empty());
  const json repaired = json_of(model.repair());
  for (const json& drop : repaired.at("drop")) check(drop.at("conflict"), nullptr);
  return sums;
}

void check_totals(const std::string& text, const std::string& totals) {
  CAPTURE(text);
  const Answer answer = model_from("in.tsat", text).solve();
  CHECK(answer.to_string().starts_with("UNSATISFIABLE: " + totals));
  CHECK(answer.conflict().value().minimal);
}

constexpr const char* talks =
    "var at[1..41, 1..40]\nfor t in 1..41 { any(at[t]) }\nfor s in 1..40 { at_most_one(at[t, s] "
    "for t in 1..41) }\n";

}  // namespace

TEST_CASE("each part of a sum follows from its constraint, the sum cancels, and it is minimal") {
  int sums = 0;
  for (int seed = 0; seed < seeds(3000); ++seed) sums += check_tight_program(seed, 3);
  CHECK(sums > seeds(3000) / 3);
}

TEST_CASE("badly scaled coefficients give no wrong verdict") {
  int sums = 0;
  for (int seed = 0; seed < seeds(300); ++seed)
    sums += check_tight_program(
        seed, std::array<std::int64_t, 3>{10'000'019, 1'000'000'000'039, 1LL << 55}.at(
                  static_cast<std::size_t>(seed % 3)));
  CHECK(sums > 0);
  for (const std::int64_t least : {1'700'000'000LL, 999'999'999'000LL, 1LL << 60}) {
    CAPTURE(least);
    const std::string text =
        fmt::format("var a, b in {}..{}; a + 3 <= b; b + 3 <= a", least, least + 500);
    const Conflict conflict = model_from("in.tsat", text).solve().conflict().value();
    CHECK(conflict.sum.has_value() == (least < 1LL << 60));
    CHECK(conflict.steps.has_value() != conflict.sum.has_value());
  }
}

TEST_CASE("shortages that no search could finish get their arithmetic") {
  check_totals(talks, "41 are needed, but at most 40 are possible");
  check_totals(
      "var slot[1..41] in 1..40; for s in 1..40 { count(slot[t] == s for t in 1..41) <= 1 }",
      "41 are needed, but at most 40");
  check_totals(
      "var at[1..16, 1..15]; for p in 1..16 { any(at[p]) }\n"
      "for h in 1..15, p in 1..16, q in 1..p - 1 { !at[p, h] | !at[q, h] }",
      "16 are needed, but at most 15");
  check_totals("var x[1..30] in 1..50; all_different(x); for i in 1..21 { x[i] <= 20 }",
               "21 are needed, but at most 20");
  check_totals("var x[1..20] in 1..20; all_different(x); sum(x) < 210", "");
  check_totals(R"(var room[1..30] in ["small", "hall", "aula"]; var period[1..30] in 1..10
                  for r in ["small", "hall", "aula"], p in 1..10 { at_most_one(room[l] == r & period[l] == p for l in 1..30) }
                  for l in 1..21 { room[l] != "small" })",
               "21 are needed, but at most 20");
  check_totals(
      "var on[1..30, 1..4]\n"  // two shifts on each of two days
      "for p in 1..30 { at_most_one(on[p, 1], on[p, 2]); at_most_one(on[p, 3], on[p, 4]) }\n"
      "count(any(on[p]) for p in 1..30) <= 15; for s in 1..2 { count(on[p, s] for p in 1..30) >= 8 "
      "}",
      "16 are needed, but at most 15");
}

TEST_CASE("a cycle of differences is a sum of two parts, and keeps its SCC") {
  const Conflict conflict = model_from("in.tsat", "var a, b in 1..1000; a + 3 <= b; b + 3 <= a")
                                .solve()
                                .conflict()
                                .value();
  CHECK_FALSE(conflict.steps.has_value());
  CHECK_FALSE(conflict.scc.empty());
  CHECK(conflict.sum.value().short_by == 6);
  CHECK(conflict.sum.value().parts.size() == 2);
}

TEST_CASE("wishes, assumptions and repair do not search where counting decides") {
  const std::string most = replaced(talks, "for t in 1..41 { any", "for t in 1..40 { any");
  CHECK(model_from("in.tsat", most + "prefer any(at[41])").solve().refused().size() == 1);
  Model model = model_from("in.tsat", most);
  const Answer answer = model.solve({.assumptions = {model.literal("at[41, 7]")}});
  CHECK(answer.conflict().value().sum.value().short_by == 1);
  const auto drops = model_from("in.tsat", talks).repair().drops();
  REQUIRE(drops.size() == 1);
  CHECK(drops.front().conflict.sum.has_value());
}

TEST_CASE("a relaxation may start with bounds and no rows") {
  CHECK(model_from(
            "in.tsat",
            "var a, z, p[1..3], at[1..8, 1..7]; 3 * a + 2 * (p[1] xor p[2] xor p[3]) <= 2\n"
            "for g in 1..8 { any(at[g]) }\n"
            "for h in 1..7, g in 1..8, k in 1..g - 1, v in [z, !z] { !at[g, h] | !at[k, h] | v }")
            .solve({.explain = false})
            .status() == Status::unsatisfiable);
}

TEST_CASE("forced finds the values that counting leaves") {
  const auto possible = model_from("in.tsat",
                                   "var w[1..8, 1..14]; var cap in 0..14; for d in 1..14 { "
                                   "count(w[p, d] for p in 1..8) >= 5 }\n"
                                   "for p in 1..8 { count(w[p]) <= cap }")
                            .forced()
                            .possible();
  REQUIRE(possible.size() == 1);
  CHECK(possible.front().values == std::vector<Value>{9, 14});
  CHECK(model_from("in.tsat",
                   "var t[1..30] in 1..6; for k in 1..6 { count(t[g] == k for g in 1..30) <= 5 }\n"
                   "for g in 1..25 { t[g] != 6 }")
            .forced()
            .values()
            .size() == 5);
}

TEST_CASE("a sum does not depend on the number of threads") {
  for (int seed = 0; seed < 8; ++seed) {
    const std::string text = fmt::format(
        "var on[1..20, 1..14]\nfor p in 1..20 {{ count(on[p]) <= 5 + p * {0} % 3 }}\n"
        "for d in 1..14 {{ count(on[p, d] for p in 1..20) >= 9 + (d + {0}) % 4 }}",
        seed + 1);
    const auto answer_on = [&](unsigned threads) {
      return Builder({.threads = threads})
          .add_text("in.tsat", text)
          .build()
          .solve()
          .to_string({.format = Format::json});
    };
    const std::string alone = answer_on(1);
    CHECK(has(alone, "short_by"));
    CHECK(answer_on(2) == alone);
  }
}

TEST_CASE("a shortage still gets a DRAT proof, or word that time ran out") {
  Model model = model_from("in.tsat", replaced(replaced(talks, "41", "8"), "40", "7"));
  std::string proof;
  CHECK(model.solve({.proof = [&](std::string_view piece) { proof += piece; }})
            .conflict()
            .value()
            .sum.has_value());
  CHECK(proof_refutes(proof, compiled(model)));

  const Sandbox box;
  box.write("talks.tsat", replaced(replaced(talks, "41", "21"), "40", "20"));
  const Outcome outcome =
      box.run_patiently("tsat solve talks.tsat --proof proof --time-limit $seconds",
                        [](const Outcome& run) { return has(run.output, "are needed"); });
  CHECK(outcome.code == 3);
  CHECK(has(outcome.output, "21 are needed"));
  CHECK(has(outcome.output, "the time limit came before a DRAT proof"));
  CHECK_FALSE(std::filesystem::exists(box / "proof"));
}

TEST_CASE("users' labels stay text in a sum") {
  const Answer answer =
      model_from("in.tsat", replaced(talks, "{ any", R"({ "<b>\u001b{t}": any)")).solve();
  CHECK(has(answer.to_string({.format = Format::html}), "&lt;b&gt;"));
  CHECK_FALSE(has(answer.to_string({.format = Format::html}), "<b>"));
  CHECK_FALSE(has(answer.to_string({.full = true}), "\x1b"));
}

}  // namespace tsat::test
