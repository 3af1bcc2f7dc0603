// The fast paths, each on its own. A slower one would give the same answers, so these check what
// ran.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <map>

#include "compiler/dimacs/plain_lines.hpp"
#include "grammar/dimacs_lines.hpp"
#include "runtime/dive.hpp"
#include "runtime/graph/binary_solver.hpp"
#include "runtime/graph/kernel.hpp"
#include "runtime/graph/sweep.hpp"
#include "runtime/graph/tidy_guesses.hpp"
#include "runtime/questions/tidy.hpp"
#include "tests/support/random.hpp"

namespace tsat::test {
namespace {

using runtime::Assignment, runtime::Census, runtime::Kernel, runtime::Pair, runtime::Sweep;
using Numbers = std::vector<int>;

runtime::Literal literal(int number) { return runtime::Literal::from_number(number); }

runtime::Control on_threads(unsigned threads) {
  runtime::Control control;
  control.threads = threads;
  return control;
}

struct Clauses {
  explicit Clauses(const Cnf& cnf) : variables(static_cast<std::size_t>(cnf.variables)) {
    for (const Clause& clause : cnf.clauses)
      pairs.push_back({literal(clause.front()), literal(clause.back())});
  }
  bool hold(const Assignment& values) const {
    return std::ranges::all_of(pairs, [&](Pair pair) { return values.holds(pair); });
  }
  runtime::Formula formula() const {
    runtime::Formula made;
    made.add_variables(variables);
    for (const Pair pair : pairs) made.add_pair(pair.first, pair.second);
    made.end_constraint();
    return made;
  }
  runtime::ImplicationGraph graph() const {
    return runtime::implication_graph(pairs, variables, {});
  }

  std::size_t variables;
  std::vector<Pair> pairs;
};

Numbers members(const runtime::IdSet<runtime::Variable>& set) {
  Numbers numbers;
  set.for_each([&](runtime::Variable each) { numbers.push_back(runtime::Literal(each).number()); });
  return numbers;
}

// 1 -> 2 -> … -> length
Cnf chain(int length) {
  Cnf cnf{length, {}};
  for (int v = 1; v < length; ++v) cnf.clauses.push_back({-v, v + 1});
  return cnf;
}

// Dense, and true when every variable is.
Cnf planted(Random& random, int variables) {
  Cnf cnf = random.cnf(variables, 8 * variables, 2, 2);
  for (Clause& clause : cnf.clauses) clause[0] = std::abs(clause[0]);
  return cnf;
}

}  // namespace

TEST_CASE("an adjacency keeps the order of its items, in any number of parts") {
  for (const std::size_t parts : {1U, 2U, 5U}) {
    const Numbers items{30, 0, 31, 10, 32, 1};
    const runtime::Adjacency<int> rows(5, parts, [&](std::size_t part, auto add) {
      for (const int item : runtime::share_of(std::span(items), part, parts))
        add(static_cast<std::size_t>(item / 10), item);
    });
    std::vector<Numbers> found;
    found.reserve(rows.rows());
    for (std::size_t row = 0; row < rows.rows(); ++row)
      found.emplace_back(rows[row].begin(), rows[row].end());
    CHECK(found == std::vector<Numbers>{{0, 1}, {10}, {}, {30, 31, 32}, {}});
  }
}

TEST_CASE("a census agrees with plain counting, on one thread and on three") {
  const Cnf cnf = Random(1).cnf(150'001, 150'000, 1, 2);
  const Clauses clauses(cnf);
  REQUIRE(runtime::threads_for(clauses.pairs.size(), on_threads(3)) == 3);
  std::vector<std::array<int, 2>> counts(clauses.variables + 1);
  for (const Clause& clause : cnf.clauses) {
    for (const int each : {clause.front(), clause.back()})
      ++counts[static_cast<std::size_t>(std::abs(each))][each < 0 ? 1 : 0];
  }
  std::map<Census::Kind, Numbers> expected;
  for (int v = 1; v <= cnf.variables; ++v) {
    const auto [positive, negative] = counts[static_cast<std::size_t>(v)];
    if (positive + negative > 0) expected[Census::Kind::live].push_back(v);
    if ((positive > 0) != (negative > 0)) expected[Census::Kind::pure].push_back(v);
    if (positive > 0 && negative == 0) expected[Census::Kind::only_positive].push_back(v);
    if (positive == 1 && negative == 1) expected[Census::Kind::link].push_back(v);
  }
  REQUIRE(expected.size() == 4);
  for (const unsigned threads : {1U, 3U}) {
    const Census census(clauses.pairs, clauses.variables, on_threads(threads));
    for (const auto& [kind, numbers] : expected) {
      runtime::IdSet<runtime::Variable> set(clauses.variables);
      census.collect(kind, set);
      CHECK(members(set) == numbers);
      CHECK(census.count(kind) == numbers.size());
    }
  }
}

TEST_CASE("a sweep spreads, clashes, or gives up on a chain that runs against it") {
  const Clauses some({6, {{-1, 2}, {-2, 3}, {-3, -4}, {5, 6}, {2, 5}}});
  Sweep sweep(some.pairs, some.variables, literal(1));
  REQUIRE(sweep.run({}) == Sweep::Outcome::spread);
  Assignment values(some.variables);
  sweep.add_values_to(values);
  CHECK(members(values.true_variables()) == Numbers{1, 2, 3});
  const auto rest = std::move(sweep).untouched_pairs();
  REQUIRE(rest.size() == 1);
  CHECK(rest[0].second.number() == 6);

  const Clauses clashing({3, {{-1, 2}, {-1, 3}, {-2, -3}}});
  CHECK(Sweep(clashing.pairs, 3, literal(1)).run({}) == Sweep::Outcome::clash);
  const Clauses long_chain(chain(1000));
  CHECK(Sweep(long_chain.pairs, 1000, literal(-1000)).run({}) == Sweep::Outcome::too_slow);
}

TEST_CASE("a chain contracts to one clause, and unwinds from its last link") {
  const Clauses clauses(chain(5));
  runtime::Chains chains(Census(clauses.pairs, 5, {}), 5);
  const auto rest = chains.contract(clauses.pairs);
  REQUIRE(rest.size() == 1);
  CHECK(std::set{rest[0].first.number(), rest[0].second.number()} == std::set{-1, 5});
  std::vector<Numbers> visits;
  chains.unwind([&](runtime::Variable link, runtime::Literal a, runtime::Literal b) {
    visits.push_back({runtime::Literal(link).number(), a.number(), b.number()});
  });
  CHECK(visits == std::vector<Numbers>{{4, -1, 5}, {3, -1, 4}, {2, -1, 3}});
}

TEST_CASE("each pass of the kernel removes the clauses that it is for") {
  Random random(1);
  Cnf cnf;
  bool has_chains = false;
  SUBCASE("pure literals") { cnf = random.cnf(2000, 600, 2, 2); }
  SUBCASE("a sweep") { cnf = planted(random, 2000); }
  SUBCASE("chains") {
    cnf = chain(2000);
    cnf.clauses.insert(cnf.clauses.end(), {{-2000, 1}, {1, 1}});
    has_chains = true;
  }
  const Clauses clauses(cnf);
  const runtime::Formula formula = clauses.formula();
  const Kernel kernel(formula, {});
  REQUIRE_FALSE(kernel.is_refuted());
  CHECK(kernel.chains().has_value() == has_chains);
  CHECK(kernel.pairs().size() < clauses.pairs.size() / 20);
  CHECK(kernel.variables() < clauses.variables / 20);
  const auto verdict =
      runtime::solve_graph(runtime::implication_graph(kernel.pairs(), kernel.variables(), {}));
  CHECK(clauses.hold(kernel.extend(verdict.solution.value())));
}

TEST_CASE("the kernel refutes dense clauses with no graph") {
  const Cnf cnf = Random(1).cnf(500, 4000, 2, 2);
  REQUIRE_FALSE(binary_part_is_satisfiable(cnf));
  CHECK(Kernel(Clauses(cnf).formula(), {}).is_refuted());
}

TEST_CASE("strong components agree with Kosaraju's, and no edge leads to a later one") {
  for (int seed = 0; seed < seeds(200); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int variables = random.between(1, 20);
    const Cnf cnf = random.cnf(variables, random.between(0, 2 * variables), 1, 2);
    const auto components = runtime::strong_components(Clauses(cnf).graph());
    const auto of = [&](int number) { return components[literal(number).code()]; };
    for (const Clause& clause : cnf.clauses) CHECK(of(clause.back()) <= of(-clause.front()));
    const int start = random.literal(variables);
    std::set<int> same;
    for (int other = -variables; other <= variables; ++other) {
      if (other != 0 && of(other) == of(start)) same.insert(other);
    }
    CHECK(same == component_of(cnf, start));
  }
}

TEST_CASE("guessing solves a long chain by itself, and the components need no deep stack") {
  const Clauses clauses(chain(500'000));
  const runtime::GraphVerdict verdict = runtime::solve_graph(clauses.graph());
  CHECK_FALSE(verdict.needed_components);
  CHECK(clauses.hold(verdict.solution.value()));
  CHECK(runtime::index(runtime::strong_components(clauses.graph())[0]) == 499'999);
}

TEST_CASE("guessing hands over once it has wasted a pass") {
  // The value that worked for one trap leads the next down a long chain to a clash, and the other
  // value has too many consequences to be tried first.
  constexpr int traps = 20;
  constexpr int last = 220;
  Cnf cnf = chain(last);
  cnf.clauses.erase(cnf.clauses.begin(), cnf.clauses.begin() + traps);
  cnf.clauses.push_back({-last, -(traps + 1)});
  for (int v = 1; v <= traps; ++v) {
    const int bad = v % 2 == 0 ? v : -v;
    cnf.clauses.push_back({-bad, traps + 1});
    for (int i = 0; i < 9; ++i) cnf.clauses.push_back({bad, ++cnf.variables});
  }
  runtime::GraphVerdict verdict = runtime::solve_graph(Clauses(cnf).graph());
  CHECK(verdict.needed_components);
  CHECK(Clauses(cnf).hold(verdict.solution.value()));

  const int extra = ++cnf.variables;
  cnf.clauses.insert(cnf.clauses.end(), {{extra}, {-extra}});
  verdict = runtime::solve_graph(Clauses(cnf).graph());
  CHECK(verdict.needed_components);
  CHECK_FALSE(verdict.solution);
}

TEST_CASE("guesses tidy a binary formula, and the walker does if they waste a pass") {
  // Each trap's first alternative leads down a long chain to a clash.
  constexpr int last = 200;
  Cnf cnf = chain(last);
  cnf.clauses.push_back({-last, -1});
  Numbers seconds;
  runtime::Control control;
  for (const bool is_too_much : {false, true}) {
    for (int traps = is_too_much ? 20 : 1; traps > 0; --traps) {
      cnf.variables += 2;
      cnf.clauses.insert(cnf.clauses.end(),
                         {{cnf.variables - 1, cnf.variables}, {1 - cnf.variables, 1}});
      seconds.push_back(cnf.variables);
    }
    const runtime::Formula formula = Clauses(cnf).formula();
    CHECK(runtime::guess_tidily(formula, control).has_value() == !is_too_much);
    CHECK(members(
              runtime::find_tidy_verdict(formula, control, {}).solution.value().true_variables()) ==
          seconds);
  }
}

TEST_CASE("where a dive from the first variable fails, one from the last is tried") {
  // With 1 off, no values of 2 and 3 will do, but propagation does not see that.
  runtime::Formula formula;
  formula.add_variables(3);
  for (const int second : {2, -2}) {
    for (const int third : {3, -3})
      formula.add_clause(std::array{literal(1), literal(second), literal(third)});
  }
  formula.end_constraint();
  runtime::Control control;
  runtime::Propagator propagator(formula);
  CHECK_FALSE(runtime::dive(propagator, 3, control));
  CHECK(runtime::dive_for_solution(formula, control).value().holds(literal(1)));
}

TEST_CASE("a dive gives up rather than fail down one long chain for each variable") {
  constexpr int last = 500;
  Cnf cnf = chain(last);
  cnf.clauses.push_back({-last, -1});
  for (int i = 0; i < last; ++i) cnf.clauses.push_back({-++cnf.variables, 1});
  runtime::Formula formula = Clauses(cnf).formula();
  runtime::Control control;
  CHECK(runtime::dive_for_solution(formula, control));
  // Now the first dive fails, as in the case before, though the second would not.
  formula.add_variables(3);
  for (const int second : {cnf.variables + 2, -cnf.variables - 2}) {
    for (const int third : {cnf.variables + 3, -cnf.variables - 3})
      formula.add_clause(std::array{literal(cnf.variables + 1), literal(second), literal(third)});
  }
  formula.end_constraint();
  CHECK_FALSE(runtime::dive_for_solution(formula, control));
}

TEST_CASE("a plain DIMACS line is read at any length, and refused for any byte that is wrong") {
  const auto read = [](const std::string& line) {
    Numbers numbers;
    grammar::read_plain_lines(line + std::string(40, ' '), 0, 1, 99'999'999, [&](auto a, auto b) {
      for (const auto [variable, negative] : {a, b})
        numbers.push_back(static_cast<int>(variable) * (negative ? -1 : 1));
    });
    return numbers;
  };
  for (int a = 90'817'263; a != 0; a /= -10) {
    CHECK(read(fmt::format("{} 0\n", a)) == Numbers{a, a});
    for (int b = -19'283'746; b != 0; b /= -10)
      CHECK(read(fmt::format("{} {} 0\r\n", a, b)) == Numbers{a, b});
  }
  CHECK(read("123456789 1 0\n").empty());
  CHECK(read("1 123456789 0\n").empty());
  const std::string sound = "123 456 0\n";
  for (std::size_t place = 0; place < sound.size(); ++place) {
    for (int byte = 0; byte < 256; ++byte) {
      std::string line = sound;
      line[place] = static_cast<char>(byte);
      const bool is_digit = byte >= '0' && byte <= '9' && place < 7;
      const bool is_sign = byte == '-' && (place == 0 || place == 4);
      if (line != sound && !is_digit && !is_sign) CHECK_MESSAGE(read(line).empty(), line);
    }
  }
}

TEST_CASE("the fast DIMACS reader takes every plain line, and stops at the first that is not") {
  constexpr int variables = 99'999;
  const Cnf cnf = Random(1).cnf(variables, 200'000, 1, 2);
  const Clauses clauses(cnf);
  const std::string text = to_dimacs(cnf);
  const std::string lines = text.substr(text.find('\n') + 1);
  for (const char* const other : {"1 2 3 0", "c note", "1  2 0", "1 100000 0", "1 2 0 3"}) {
    CAPTURE(other);
    const sources::Source source("a.cnf", fmt::format("{0}{1}\n{0}", lines, other));
    runtime::Control control = on_threads(2);
    compiler::ProgramBuilder builder(compiler::SizeLimit(default_max_size), control);
    builder.add_numbered_variables(variables);
    compiler::Checkpoints checkpoints;
    CHECK(compiler::add_plain_lines(builder, source, 0, variables, checkpoints) == lines.size());
    CHECK(std::ranges::equal(builder.formula().pairs(), clauses.pairs, [](Pair a, Pair b) {
      return a.first == b.first && a.second == b.second;
    }));
    // Only the windows that are read side by side leave checkpoints.
    compiler::Checkpoints::Checkpoint cursor{};
    checkpoints.skip_towards(runtime::ConstraintId{199'999}, cursor);
    CHECK(runtime::index(cursor.next) > 190'000);
  }
}

}  // namespace tsat::test
