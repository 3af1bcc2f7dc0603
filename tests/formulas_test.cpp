// Random formulas against brute force and the independent checker.

#include <doctest/doctest.h>

#include <numeric>

#include "tests/support/brute_force.hpp"
#include "tests/support/sandbox.hpp"

namespace tsat::test {
namespace {

void check_small(int seed, int longest) {
  CAPTURE(seed);
  Random random(seed);
  const int variables = random.between(1, most_variables);
  const Cnf cnf = random.cnf(variables, random.between(0, variables * longest * (longest - 1) + 2),
                             seed % 50 == 0 ? 0 : 1, longest);
  Truth truth{variables, {}, {}};
  for (const Clause& clause : cnf.clauses)
    truth.constraints.push_back(
        {std::to_string(truth.constraints.size() + 2) + ":1", table_of(clause)});
  const std::string text = to_dimacs(cnf);
  CAPTURE(text);
  Model model = model_from("random.cnf", text);
  check_questions(model, truth, "random.cnf", random);
}

void check_binary(const Cnf& cnf) {
  const Answer answer = model_from("random.cnf", to_dimacs(cnf)).solve();
  if (binary_part_is_satisfiable(cnf)) {
    REQUIRE(satisfies(answer, cnf));
  } else {
    check_conflict(cnf, answer.conflict().value());
  }
}

// Each clause becomes a chain through new variables, which the reductions have to undo.
Cnf stretched(const Cnf& cnf, Random& random, int longest) {
  Cnf result{cnf.variables, {}};
  for (const Clause& clause : cnf.clauses) {
    int last = clause.front();
    for (int links = random.between(0, longest); links > 0; --links) {
      const int link = ++result.variables;
      result.clauses.push_back({last, link});
      last = -link;
    }
    result.clauses.push_back({last, clause.back()});
  }
  std::vector<int> renamed(static_cast<std::size_t>(result.variables));
  std::iota(renamed.begin(), renamed.end(), 1);
  random.shuffle(renamed);
  for (int& literal : renamed) literal *= random.chance(50) ? 1 : -1;
  for (Clause& clause : result.clauses) {
    for (int& literal : clause)
      literal = renamed[static_cast<std::size_t>(std::abs(literal) - 1)] * (literal < 0 ? -1 : 1);
  }
  random.shuffle(result.clauses);
  return result;
}

}  // namespace

TEST_CASE("every question agrees with brute force on binary formulas") {
  for (int seed = 0; seed < seeds(4000); ++seed) check_small(seed, 2);
}

TEST_CASE("every question agrees with brute force on wide formulas") {
  for (int seed = 0; seed < seeds(1000); ++seed) check_small(seed, 3);
}

TEST_CASE("formulas near the threshold agree with a plain SCC solver") {
  for (int seed = 0; seed < seeds(1500); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int variables = random.between(10, 300);
    check_binary(
        random.cnf(variables, variables * random.between(5, 25) / 10, random.between(1, 2), 2));
  }
}

TEST_CASE("dense formulas agree with a plain SCC solver") {
  for (int seed = 0; seed < seeds(1000); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int variables = random.between(5, 150);
    Cnf cnf = random.cnf(variables, variables * random.between(3, 8), 2, 2);
    for (Clause& clause : cnf.clauses)
      clause[static_cast<std::size_t>(random.between(0, 1))] = random.between(1, variables);
    // That part can hold. A few more clauses, on it or beside it, may not.
    const int first = random.chance(50) ? 0 : variables;
    cnf.variables += 3;
    for (Clause clause : random.cnf(3, random.between(0, 8), 1, 2).clauses) {
      for (int& literal : clause) literal += literal < 0 ? -first : first;
      cnf.clauses.push_back(clause);
    }
    check_binary(cnf);
  }
}

TEST_CASE("formulas of long chains agree with a plain SCC solver") {
  for (int seed = 0; seed < seeds(1500); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int variables = random.between(1, 12);
    check_binary(
        stretched(random.cnf(variables, random.between(1, 3 * variables), 1, 2), random, 12));
  }
}

TEST_CASE("large formulas get the same right answer on any number of threads") {
  for (const int percent : {90, 130, 400}) {
    CAPTURE(percent);
    Random random(percent);
    Cnf cnf = random.cnf(120'000, 1200 * percent, 2, 2);
    if (percent == 400) {  // dense, and satisfied by making every variable true
      for (Clause& clause : cnf.clauses) clause[0] = std::abs(clause[0]);
    }
    check_binary(cnf);
    const auto answer_with = [&](unsigned threads) {
      return Builder({.threads = threads})
          .add_text("large.cnf", to_dimacs(cnf))
          .build()
          .solve()
          .to_string({.format = Format::dimacs});
    };
    const std::string alone = answer_with(1);
    CHECK((answer_with(2) == alone));
    CHECK((answer_with(5) == alone));
  }
}

TEST_CASE("guesses that all fail late hand over to the SCC search") {
  // One value of each of the first variables sets off a long ladder, which ends in a clash. The
  // other has too many consequences to be tried first.
  constexpr int starts = 200;
  constexpr int rungs = 400;
  for (const bool satisfiable : {true, false}) {
    Cnf cnf{starts + rungs + 2, {}};
    const int top = starts + rungs;
    for (int v = 1; v <= starts; ++v) {
      const int fatal = v % 2 == 0 ? v : -v;
      cnf.clauses.insert(cnf.clauses.end(), {{-fatal, starts + 1}, {-fatal, -top}});
      cnf.clauses.insert(cnf.clauses.end(), 10, {fatal, top + 1});
    }
    for (int v = starts + 1; v < top; ++v)
      cnf.clauses.insert(cnf.clauses.end(), {{-v, v + 1}, {v, -v - 1}});
    const int p = top + 1;
    const int q = top + 2;
    cnf.clauses.insert(cnf.clauses.end(), {{-p, q}, {p, -q}});
    if (!satisfiable) {
      cnf.variables += 2;
      cnf.clauses.insert(cnf.clauses.end(),
                         {{q + 1, q + 2}, {-q - 1, q + 2}, {q + 1, -q - 2}, {-q - 1, -q - 2}});
    }
    check_binary(cnf);
  }
}

TEST_CASE("forced and repair agree with one solve for each candidate on larger formulas") {
  for (int seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Cnf cnf = random.cnf(60, random.between(50, 160), 1, 2);
    Model model = model_from("random.cnf", to_dimacs(cnf));
    std::set<std::size_t> dropped;
    for (const Drop& drop : model.repair().drops()) {
      dropped.insert(drop.constraint.clause.value() - 1);
      check_conflict(cnf, drop.conflict);
    }
    Cnf kept{cnf.variables, {}};
    for (std::size_t c = 0; c < cnf.clauses.size(); ++c) {
      kept.clauses.push_back(cnf.clauses[c]);
      if (dropped.size() != 1) REQUIRE(binary_part_is_satisfiable(kept) != dropped.contains(c));
      if (dropped.contains(c)) kept.clauses.pop_back();
    }
    std::vector<int> expected;
    for (int v = 1; v <= kept.variables; ++v) {
      for (const int literal : {v, -v}) {
        kept.clauses.push_back({-literal});
        if (!binary_part_is_satisfiable(kept)) expected.push_back(literal);
        kept.clauses.pop_back();
      }
    }
    REQUIRE(model_from("kept.cnf", to_dimacs(kept)).forced().forced() == expected);
  }
}

TEST_CASE("the proof checker rejects what does not follow") {
  const Cnf satisfiable{2, {{1, 2}, {-1, 2}, {1, -2}}};
  CHECK_FALSE(proof_refutes("1 0\n0\n", satisfiable));
  CHECK_FALSE(proof_refutes("-1 0\n0\n", satisfiable));
  Cnf unsatisfiable = satisfiable;
  unsatisfiable.clauses.push_back({-1, -2});
  CHECK(proof_refutes("1 0\n0\n", unsatisfiable));
  CHECK_FALSE(proof_refutes("0\n", unsatisfiable));
  CHECK_FALSE(proof_refutes("1 0\n", unsatisfiable));
}

}  // namespace tsat::test
