// Objectives, weights, `near`, `given` and the fewest drops, against brute force.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <bit>
#include <map>

#include "tests/support/sandbox.hpp"
#include "tests/support/valued_program.hpp"

namespace tsat::test {
namespace {

constexpr std::int64_t quintillion = 1'000'000'000'000'000'000;

// The allowed rows in which the cost is least.
Column cheapest(const Column& allowed, const Column& cost) {
  const std::int64_t least = Column(cost[allowed == 1]).min();
  return allowed & truth(cost == least);
}

/// A random program with goals, and what they come to by brute force.
class Trial {
 public:
  explicit Trial(int seed) : random_(seed), generator_(random_), program_(generator_.program()) {
    for (int rules = random_.between(0, 4); rules > 0; --rules) {
      if (random_.chance(25)) generator_.define();
      const Expression formula = generator_.formula(random_.between(0, 3));
      if (any(formula.column & program_.solutions())) program_.require(formula);
    }
    for (int goals = random_.between(1, 6); goals > 0; --goals) add_goal();
  }

  const std::string& text() const { return program_.text; }

  void solve() { check(json_of(model_from("in.tsat", text()).solve()), program_.solutions()); }

  void solve_near() {
    const auto row =
        static_cast<std::size_t>(random_.between(0, static_cast<int>(world().rows()) - 1));
    json old = world().solution_at(row);
    old.erase(random_.pick(world().variables()).name);
    if (random_.chance(30)) old["z"] = 1000;
    Goal changes{.line = 0, .cost = world().constant(0)};
    for (const auto& [name, value] : old.items())
      changes.cost += truth(world()[name] != World::code_of(value));
    old["gone"] = {{"1", true}, {"2", false}};
    CAPTURE(old.dump());
    goals_.insert(goals_.begin(), changes);
    const json answer = json_of(
        model_from("in.tsat", text()).solve({.near = SolutionFile{"old.json", old.dump()}}));
    check(answer, program_.solutions());
    goals_.erase(goals_.begin());

    REQUIRE(answer.at("near").at("only_in_file") == 2);
    REQUIRE(answer.at("near").at("value") == answer.at("changes").size());
    json replayed = answer.at("solution");
    for (const json& change : answer.at("changes")) {
      json& value = replayed.at(change.at("variable").get<std::string>());
      REQUIRE(std::exchange(value, change.at("from")) == change.at("to"));
    }
    old.erase("gone");
    for (const auto& [name, value] : old.items()) REQUIRE(replayed.at(name) == value);
  }

  void solve_given() {
    const World::Variable variable = random_.pick(world().variables());
    const json value = random_.pick(variable.values);
    const Column allowed = program_.solutions() & truth(variable.column == World::code_of(value));
    const std::string file = "\n" + json{{variable.name, value}}.dump(1);
    const json answer = json_of(Builder()
                                    .add_text("in.tsat", text())
                                    .add_given({"given.json", file})
                                    .build()
                                    .solve({.explain = !any(allowed)}));
    if (any(allowed)) {
      check(answer, allowed, false);
      return;
    }
    const json& setting = answer.at("conflict").at("constraints").back();
    REQUIRE(setting.at("file") == "given.json");
    REQUIRE(setting.at("line") == 3);
  }

  void solve_flat() {
    Model model = model_from("in.tsat", text());
    const std::string flat = written(model, Format::tsat);
    CAPTURE(flat);
    const Answer answer = model_from("flat.tsat", flat).solve();
    Column allowed = program_.solutions();
    for (const Goal& goal : goals_) allowed = cheapest(allowed, goal.cost);
    REQUIRE(allowed[world().row_of(json_of(answer).at("solution"))] == 1);
    for (const Format format : {Format::text, Format::html, Format::dimacs, Format::tsat})
      REQUIRE_FALSE(answer.to_string({.format = format}).empty());
  }

 private:
  struct Goal {
    int line;
    Column cost;
    bool is_wish = false;
    std::int64_t sign = 1;  ///< of its value
  };

  const World& world() const { return program_.world; }

  void add_goal() {
    const int kind = random_.between(0, 9);
    if (kind >= 6) {
      add_objective();
      return;
    }
    const Expression wish = generator_.formula(random_.between(0, 2));
    if (kind < 3) {
      program_.wish_for(wish);
      goals_.push_back({program_.lines, 1 - wish.column, true});
      return;
    }
    const std::int64_t weight = random_.between(1, 5) + (random_.chance(30) ? quintillion : 0);
    program_.add_line(fmt::format("prefer {} weight {}", wish.text, weight));
    weighted_[program_.lines] = weight * (1 - wish.column);
    if (weighted_.size() == 1) {
      weights_at_ = goals_.size();
      goals_.push_back({program_.lines, world().constant(0)});
    }
    goals_[weights_at_].cost += weighted_[program_.lines];
  }

  void add_objective() {
    Expression sum = generator_.number(random_.between(0, 3));
    for (int huge = random_.chance(25) ? random_.between(1, 4) : 0; huge > 0; --huge) {
      const Expression formula = generator_.formula(random_.between(0, 1));
      const std::int64_t weight =
          (quintillion + random_.between(-3, 3)) * (random_.chance(50) ? 1 : -1);
      sum = {fmt::format("{} + {} * {}", sum.text, weight, formula.text),
             sum.column + weight * formula.column};
    }
    if (sum.text.starts_with('[')) sum.text = '(' + sum.text + ')';  // or it would be an index
    if (random_.chance(20)) sum = {"-(" + sum.text + ") + 7", 7 - sum.column};
    const std::int64_t sign = random_.chance(50) ? 1 : -1;
    program_.add_line((sign > 0 ? "minimize " : "maximize ") + sum.text);
    goals_.push_back({program_.lines, sign * sum.column, false, sign});
  }

  void check(const json& answer, Column allowed, bool has_reasons = true) const {
    REQUIRE(answer.at("optimal") == true);
    const std::size_t row = world().row_of(answer.at("solution"));
    std::map<int, Column> settled;  // by line: what each goal so far allows by itself
    std::map<int, json> refused;
    for (const json& wish : answer.at("refused")) refused[wish.at("line")] = wish;
    auto objective = answer.at("objectives").begin();
    for (const Goal& goal : goals_) {
      allowed = cheapest(allowed, goal.cost);
      REQUIRE(allowed[row] == 1);
      if (!goal.is_wish) {
        const json& score = goal.line == 0 ? answer.at("near") : *objective++;
        REQUIRE(score.value("line", 0) == goal.line);
        REQUIRE(score.at("value") == goal.sign * goal.cost[row]);
        REQUIRE(score.at("bound") == score.at("value"));
      } else if (goal.cost[row] == 1) {
        if (has_reasons) check_reason(refused.at(goal.line).at("reason"), goal, settled);
        REQUIRE(refused.erase(goal.line) == 1);
        continue;
      }
      settled[goal.line] = truth(goal.cost <= goal.cost[row]);
    }
    for (const auto& [line, cost] : weighted_) {
      if (cost[row] > 0) REQUIRE(refused.at(line).at("weight") == cost[row]);
      if (cost[row] > 0) refused.erase(line);
    }
    REQUIRE(refused.empty());
  }

  void check_reason(const json& reason, const Goal& wish,
                    const std::map<int, Column>& settled) const {
    std::vector<Column> cited;
    for (const json& each : reason.at("constraints"))
      cited.push_back(program_.constraint_at(each.at("line")));
    for (const char* kind : {"wishes", "objectives"}) {
      for (const json& each : reason.at(kind))
        cited.push_back(settled.at(each.at("file") == "old.json" ? 0 : each.at("line").get<int>()));
    }
    REQUIRE(reason.at("minimal") == true);
    for (std::size_t left_out = 0; left_out <= cited.size(); ++left_out) {
      Column all = 1 - wish.cost;
      for (std::size_t c = 0; c < cited.size(); ++c) {
        if (c != left_out) all &= cited[c];
      }
      REQUIRE(any(all) == (left_out < cited.size()));
    }
  }

  Random random_;
  ValuedGenerator generator_;
  ValuedProgram& program_;
  std::vector<Goal> goals_;
  std::map<int, Column> weighted_;  // by line
  std::size_t weights_at_ = 0;      // among the goals
};

}  // namespace

TEST_CASE("goals are met in their order, and each refusal has a minimal reason") {
  for (int seed = 0; seed < seeds(500); ++seed) {
    CAPTURE(seed);
    Trial trial(seed);
    CAPTURE(trial.text());
    trial.solve();
    trial.solve_near();
    trial.solve_given();
    trial.solve_flat();
  }
}

TEST_CASE("no repair drops fewer than the fewest") {
  for (int seed = 0; seed < seeds(300); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool binary = seed % 2 == 0;
    ValuedGenerator generator(random, binary ? 2 : 3);
    ValuedProgram& program = generator.program();
    Column broken = program.world.constant(0);
    Column kept = program.world.constant(1);
    for (int rules = random.between(4, 14); rules > 0; --rules) {
      Expression rule =
          binary ? generator.binary_formula() : generator.formula(random.between(0, 2));
      const bool is_kept = rules % 4 == 0 && any(kept & rule.column);
      program.require({(is_kept ? R"("Keep this": )" : "") + rule.text, rule.column});
      broken += 1 - rule.column;
      if (is_kept) kept &= rule.column;
    }
    CAPTURE(program.text);
    const auto keep =
        has(program.text, "Keep") ? std::vector<std::string>{"eep th"} : std::vector<std::string>();
    const Answer answer = model_from("in.tsat", program.text).repair(keep, {.fewest = true});
    REQUIRE(answer.optimal());
    const std::size_t row = program.world.row_of(json_of(answer).at("solution"));
    REQUIRE(cheapest(kept, broken)[row] == 1);
    REQUIRE(std::ssize(answer.drops()) == broken[row]);
    for (const Drop& drop : answer.drops()) {
      REQUIRE(program.constraint_at(static_cast<int>(drop.constraint.line))[row] == 0);
      REQUIRE_FALSE(drop.conflict.constraints.empty());
    }
  }
}

TEST_CASE("a budget's optimum is exact, whether or not floating point can hold its numbers") {
  constexpr int items = 14;
  for (int seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::int64_t scale =
        std::array<std::int64_t, 4>{200, 1'000'000, 1'000'000'000'000, quintillion / 20}.at(
            static_cast<std::size_t>(seed % 4));
    std::vector<std::int64_t> costs;
    std::vector<std::int64_t> values;
    for (int item = 0; item < items; ++item) {
      costs.push_back(scale * random.between(1, 9) + random.between(0, 5));
      values.push_back(costs.back() + random.between(0, 3));
    }
    const std::int64_t budget = scale * 30 + random.between(0, 20);
    std::int64_t best = 0;
    for (unsigned taken = 0; taken < 1U << unsigned{items}; ++taken) {
      std::int64_t cost = 0;
      std::int64_t value = 0;
      for (unsigned rest = taken; rest != 0; rest &= rest - 1) {
        cost += costs[static_cast<std::size_t>(std::countr_zero(rest))];
        value += values[static_cast<std::size_t>(std::countr_zero(rest))];
      }
      if (cost <= budget) best = std::max(best, value);
    }
    const Answer answer =
        model_from("in.tsat",
                   fmt::format("var take[0..{0}]\n"
                               "sum({1}[i] * take[i] for i in 0..{0}) <= {2}\n"
                               "maximize sum({3}[i] * take[i] for i in 0..{0})",
                               items - 1, json(costs).dump(), budget, json(values).dump()))
            .solve();
    REQUIRE(answer.optimal());
    REQUIRE(answer.objectives().at(0).value == best);
  }
}

}  // namespace tsat::test
