// Random programs with integers and strings against brute force.

#include <doctest/doctest.h>

#include "tests/support/reason_check.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

class Examiner {
 public:
  explicit Examiner(const ValuedProgram& program)
      : program_(program),
        world_(program.world),
        model_(model_from("in.tsat", program.text)),
        solutions_(program.solutions()) {}

  bool is_binary() const { return model_.size().binary; }

  void solve() {
    std::string proof;
    const Answer answer = model_.solve({.proof = [&](std::string_view piece) { proof += piece; }});
    for (const Format format : {Format::text, Format::dot, Format::html, Format::dimacs})
      REQUIRE_FALSE(answer.to_string({.format = format}).empty());
    if (any(solutions_)) {
      best_of(solutions_, json_of(answer));
      return;
    }
    const json conflict = json_of(answer).at("conflict");
    check_reason(program_, conflict);
    REQUIRE(proof_refutes(proof, compiled(model_)));
    if (is_binary() && conflict.at("constraints").size() > 1)
      REQUIRE_FALSE(conflict.at("scc").empty());
    REQUIRE(model_from("conflict.tsat", answer.to_string({.format = Format::tsat}))
                .solve()
                .conflict()
                .value()
                .constraints.size() == conflict.at("constraints").size());
  }

  void all() {
    Model flat = model_from("flat.tsat", written(model_, Format::tsat));
    for (Model* const model : {&model_, &flat}) {
      Column found = world_.constant(0);
      model->for_each_solution([&](const Answer& answer) {
        json solution;
        for (const auto& [name, value] : answer.values())
          std::visit([&solution, &name = name](const auto& held) { solution[name] = held; }, value);
        return ++found[world_.row_of(solution)] == 1;
      });
      REQUIRE_FALSE(any(truth(found != solutions_)));
    }
  }

  void forced() {
    if (!any(solutions_)) return;
    json expected{
        {"status", "satisfiable"}, {"forced", json::object()}, {"possible", json::object()}};
    for (const auto& [name, values, column] : world_.variables()) {
      std::vector<json> left = values;
      std::erase_if(left, [&, &column = column](const json& value) {
        return !any(solutions_ & truth(column == World::code_of(value)));
      });
      if (left.size() == 1) {
        expected["forced"][name] = left.front();
      } else if (left.front().is_string() && left != values) {
        expected["possible"][name] = left;
      } else if (left.front() != values.front() || left.back() != values.back()) {
        expected["possible"][name] = {{"min", left.front()}, {"max", left.back()}};
      }
    }
    REQUIRE(json_of(model_.forced()) == expected);
  }

  void why(const Expression& goal) {
    if (!any(solutions_)) return;
    CAPTURE(goal.text);
    const Answer answer = model_.why(goal.text);
    REQUIRE_FALSE(answer.to_string().empty());
    if (const Column counterexamples = solutions_ & (1 - goal.column); any(counterexamples)) {
      REQUIRE(counterexamples[world_.row_of(json_of(answer).at("solution"))] == 1);
    } else {
      check_reason(program_, json_of(answer).at("reason"), &goal);
    }
  }

  void check(const Sandbox& box, std::size_t row) {
    box.write("row.json", world_.solution_at(row).dump());
    std::vector<int> expected;
    for (const auto& [line, holds] : program_.constraints) {
      if (holds[row] == 0) expected.push_back(line);
    }
    std::vector<int> lines;
    const Answer answer = model_.check_file(box / "row.json");
    for (const Constraint& broken : answer.broken()) lines.push_back(static_cast<int>(broken.line));
    REQUIRE(lines == expected);
    REQUIRE_FALSE(answer.to_string().empty());
  }

  void repair() {
    const json answer = json_of(model_.repair());
    const json drops = answer.value("drop", json::array());
    Column kept = world_.constant(1);
    for (const auto& [line, holds] : program_.constraints) {
      const auto is_it = [line = line](const json& drop) {
        return drop.at("constraint").at("line") == line;
      };
      if (std::ranges::none_of(drops, is_it)) kept &= holds;
    }
    best_of(kept, answer);
    for (const json& drop : drops) {
      check_reason(program_, drop.at("conflict"));
      REQUIRE_FALSE(any(kept & program_.constraint_at(drop.at("constraint").at("line"))));
    }
  }

 private:
  void best_of(Column allowed, const json& answer) const {
    json refused = json::array();
    for (const auto& [line, holds] : program_.wishes) {
      if (any(allowed & holds)) {
        allowed &= holds;
      } else {
        refused.push_back(line);
      }
    }
    json lines = json::array();
    for (const json& wish : answer.at("refused")) lines.push_back(wish.at("line"));
    REQUIRE(lines == refused);
    const json& solution = answer.at("solution");
    REQUIRE(allowed[world_.row_of(solution)] == 1);
    for (const char* name : {"p", "q"}) {
      json tidier = solution;
      tidier[name] = false;
      REQUIRE((tidier == solution || allowed[world_.row_of(tidier)] == 0));
    }
  }

  const ValuedProgram& program_;
  const World& world_;
  Model model_;
  Column solutions_;
};

void check_program(int seed, bool binary, const Sandbox& box) {
  CAPTURE(seed);
  Random random(seed);
  ValuedGenerator generator(random, binary ? 2 : 3);
  ValuedProgram& program = generator.program();
  for (int statements = random.between(1, 7); statements > 0; --statements) {
    if (!binary && random.chance(25)) generator.define();
    const Expression formula =
        binary ? generator.binary_formula() : generator.formula(random.between(0, 3));
    if (random.chance(15)) {
      program.wish_for(formula);
    } else if (any(formula.column) || random.chance(10)) {
      program.require(formula);
    }
  }
  CAPTURE(program.text);
  Examiner examiner(program);
  if (binary) REQUIRE(examiner.is_binary());
  examiner.solve();
  examiner.all();
  examiner.forced();
  examiner.repair();
  for (int round = 0; round < 4; ++round) {
    examiner.why(generator.formula(round / 2));
    examiner.check(box, static_cast<std::size_t>(
                            random.between(0, static_cast<int>(program.world.rows()) - 1)));
  }
}

}  // namespace

TEST_CASE(
    "inequalities over two integers stay binary, and every question agrees with brute force") {
  const Sandbox box;
  for (int seed = 0; seed < seeds(400); ++seed) check_program(seed, true, box);
}

TEST_CASE("every question agrees with brute force on sums, tables, strings and functions") {
  const Sandbox box;
  for (int seed = 0; seed < seeds(700); ++seed) check_program(seed, false, box);
}

}  // namespace tsat::test
