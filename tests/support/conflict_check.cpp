#include <doctest/doctest.h>

#include <map>
#include <unordered_set>

#include "tests/support/occurrences.hpp"

namespace tsat::test {
namespace {

// Resolving on a variable that occurs once with each sign keeps a set minimally unsatisfiable, or
// not, and takes a chain of any length down to a few clauses.
Cnf without_chains(const Cnf& cnf) {
  std::vector<Clause> clauses = cnf.clauses;
  Graph holders(node(cnf.variables) + 2);
  for (std::size_t c = 0; c < clauses.size(); ++c) {
    clauses[c] = normal(clauses[c]);
    for (const int literal : clauses[c]) holders[node(literal)].push_back(c);
  }
  std::vector<bool> is_gone(clauses.size());
  for (int v = 1; v <= cnf.variables; ++v) {
    if (holders[node(v)].size() != 1 || holders[node(-v)].size() != 1) continue;
    const std::size_t kept = holders[node(v)][0];
    const std::size_t gone = holders[node(-v)][0];
    if (kept == gone || clauses[kept].size() != 2 || clauses[gone].size() != 2) continue;
    const int other = clauses[gone][0] + clauses[gone][1] + v;
    std::ranges::replace(clauses[kept], v, other);
    std::ranges::replace(holders[node(other)], gone, kept);
    is_gone[gone] = true;
  }
  Cnf rest;
  std::map<int, int> numbers;
  for (std::size_t c = 0; c < clauses.size(); ++c) {
    if (is_gone[c]) continue;
    for (int& literal : clauses[c]) {
      const int number =
          numbers.emplace(std::abs(literal), static_cast<int>(numbers.size()) + 1).first->second;
      literal = literal < 0 ? -number : number;
    }
    rest.clauses.push_back(clauses[c]);
  }
  rest.variables = static_cast<int>(numbers.size());
  return rest;
}

Model model_of(const Cnf& cnf) { return Builder().add_text("core.cnf", to_dimacs(cnf)).build(); }

// For wide clauses tsat supplies the witnesses, and each is checked here.
void check_minimal(const Cnf& core) {
  const bool is_binary = std::ranges::all_of(
      core.clauses, [](const Clause& clause) { return normal(clause).size() <= 2; });
  const Cnf small = without_chains(core);
  for (std::size_t left_out = 0; left_out < small.clauses.size(); ++left_out) {
    Cnf rest = small;
    rest.clauses.erase(rest.clauses.begin() + static_cast<std::ptrdiff_t>(left_out));
    REQUIRE((is_binary ? binary_part_is_satisfiable(rest)
                       : satisfies(model_of(rest).solve({.explain = false}), rest)));
  }
}

}  // namespace

void check_steps(const std::vector<Step>& steps, int goal,
                 const std::function<bool(std::size_t, const Clause&, int)>& entails) {
  std::unordered_set<int> holding;
  std::vector<int> trail;
  std::vector<std::size_t> cases;
  const auto learn = [&](int literal) {
    trail.push_back(literal);
    return !holding.contains(-literal) && holding.insert(literal).second;
  };
  bool has_ended = false;
  const auto is_sound = [&](const Step& step) {
    if (has_ended ||
        !std::ranges::all_of(step.from, [&](int premise) { return holding.contains(premise); }))
      return false;
    if (step.kind == Step::Kind::suppose) cases.push_back(trail.size());
    if (step.kind != Step::Kind::suppose && !entails(step.by, step.from, step.literal))
      return false;
    if (step.kind != Step::Kind::clash) return learn(step.literal);
    has_ended = cases.empty();
    if (has_ended) return true;
    const int supposed = trail[cases.back()];
    for (; trail.size() > cases.back(); trail.pop_back()) holding.erase(trail.back());
    cases.pop_back();
    return learn(-supposed);
  };
  REQUIRE(std::ranges::find_if_not(steps, is_sound) - steps.begin() == std::ssize(steps));
  REQUIRE(cases.empty());
  REQUIRE((goal == 0 ? has_ended : !has_ended && trail.back() == goal));
}

void check_scc(const Cnf& cnf, int user_variables, const std::vector<int>& scc) {
  std::set<int> expected = component_of(cnf, scc.front());
  REQUIRE(expected.contains(-scc.front()));
  std::erase_if(expected, [&](int literal) { return std::abs(literal) > user_variables; });
  REQUIRE(scc.size() == expected.size());
  REQUIRE(std::ranges::all_of(scc, [&](int literal) { return expected.erase(literal) == 1; }));
}

void check_conflict(const Cnf& cnf, const Conflict& conflict) {
  Cnf core{cnf.variables, {}};
  for (const Constraint& constraint : conflict.constraints) {
    // Assumptions have no clause number. The caller has put the one there is last.
    core.clauses.push_back(constraint.clause ? cnf.clauses.at(*constraint.clause - 1)
                                             : cnf.clauses.back());
  }
  REQUIRE(conflict.minimal);
  check_minimal(core);

  if (conflict.steps) {
    check_steps(*conflict.steps, 0, [&](std::size_t by, const Clause& from, int literal) {
      return std::ranges::all_of(core.clauses.at(by), [&](int member) {
        return member == literal || std::ranges::count(from, -member) > 0;
      });
    });
  } else {
    std::string proof;
    model_of(core).solve(
        {.explain = false, .proof = [&](std::string_view piece) { proof += piece; }});
    REQUIRE(binary_part_is_satisfiable(core));
    REQUIRE(proof_refutes(proof, core));
  }

  REQUIRE(conflict.scc.empty() == (core.clauses.size() == 1 || binary_part_is_satisfiable(core)));
  if (conflict.scc.empty()) return;
  check_scc(cnf, cnf.variables, conflict.scc);
  const std::set<int> members(conflict.scc.begin(), conflict.scc.end());
  REQUIRE(std::ranges::all_of(
      core.clauses, [&](const Clause& clause) { return members.contains(clause.front()); }));
}

}  // namespace tsat::test
