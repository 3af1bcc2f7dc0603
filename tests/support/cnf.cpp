#include "tests/support/cnf.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_set>

namespace tsat::test {
namespace {

using Graph = std::vector<std::vector<std::size_t>>;

std::size_t node(int literal) {
  return 2 * static_cast<std::size_t>(std::abs(literal)) + (literal < 0 ? 1 : 0);
}

Clause normal(Clause clause) {
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  return clause;
}

Graph graph_of(const Cnf& cnf) {
  Graph graph(node(cnf.variables) + 2);
  for (const Clause& given : cnf.clauses) {
    const Clause clause = normal(given);
    if (clause.empty() || clause.size() > 2) continue;
    graph[node(-clause.front())].push_back(node(clause.back()));
    graph[node(-clause.back())].push_back(node(clause.front()));
  }
  return graph;
}

std::vector<std::size_t> finishing_order(const Graph& graph) {
  std::vector<std::size_t> order;
  std::vector<bool> seen(graph.size());
  std::vector<std::pair<std::size_t, std::size_t>> stack;
  for (std::size_t root = 0; root < graph.size(); ++root) {
    if (!seen[root]) stack.emplace_back(root, 0);
    while (!stack.empty()) {
      const auto [at, edge] = stack.back();
      seen[at] = true;
      if (edge == graph[at].size()) {
        order.push_back(at);
        stack.pop_back();
        continue;
      }
      ++stack.back().second;
      if (!seen[graph[at][edge]]) stack.emplace_back(graph[at][edge], 0);
    }
  }
  return order;
}

// The reverse of an implication graph is the graph itself with every literal negated.
std::vector<std::size_t> components(const Graph& graph) {
  std::vector<std::size_t> component(graph.size(), SIZE_MAX);
  const auto order = finishing_order(graph);
  for (auto root = order.rbegin(); root != order.rend(); ++root) {
    for (std::vector<std::size_t> stack{*root}; !stack.empty();) {
      const std::size_t at = stack.back();
      stack.pop_back();
      if (component[at] != SIZE_MAX) continue;
      component[at] = *root;
      for (const std::size_t next : graph[at ^ 1U]) stack.push_back(next ^ 1U);
    }
  }
  return component;
}

class UnitPropagation {
 public:
  explicit UnitPropagation(const Cnf& cnf) : occurrences_(node(cnf.variables) + 2) {
    for (const Clause& clause : cnf.clauses) add(clause);
  }

  void add(const Clause& clause) {
    clauses_.push_back(normal(clause));
    for (const int literal : clauses_.back())
      occurrences_.at(node(literal)).push_back(clauses_.size() - 1);
    if (clauses_.back().size() <= 1) short_ones_.push_back(clauses_.size() - 1);
  }

  bool implies(const Clause& lemma) const {
    std::vector<bool> is_false(occurrences_.size());
    std::vector<std::size_t> pending = short_ones_;
    const auto falsify = [&](int literal) {
      is_false.at(node(literal)) = true;
      pending.insert(pending.end(), occurrences_[node(literal)].begin(),
                     occurrences_[node(literal)].end());
    };
    for (const int literal : lemma) falsify(literal);
    for (std::size_t next = 0; next < pending.size(); ++next) {
      int open = 0;
      int last = 0;
      for (const int literal : clauses_[pending[next]]) {
        if (is_false[node(literal)]) continue;
        ++open;
        last = literal;
      }
      if (open == 0) return true;
      if (open == 1 && !is_false[node(-last)]) falsify(-last);
    }
    return false;
  }

 private:
  std::vector<Clause> clauses_;
  Graph occurrences_;
  std::vector<std::size_t> short_ones_;
};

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

std::string to_dimacs(const Cnf& cnf) {
  std::string text =
      "p cnf " + std::to_string(cnf.variables) + " " + std::to_string(cnf.clauses.size()) + "\n";
  for (const Clause& clause : cnf.clauses) {
    for (const int literal : clause) text.append(std::to_string(literal)).append(" ");
    text += "0\n";
  }
  return text;
}

Cnf from_dimacs(const std::string& text) {
  Cnf cnf;
  Clause clause;
  std::istringstream in(text);
  for (std::string word; in >> word && word != "%";) {
    if (word == "p") in >> word >> cnf.variables;
    if (word[0] == 'c') {
      std::getline(in, word);
    } else if (word == "0") {
      cnf.clauses.push_back(std::exchange(clause, {}));
    } else {
      clause.push_back(std::stoi(word));
    }
  }
  return cnf;
}

Cnf compiled(const Model& model) {
  std::string text;
  model.write([&](std::string_view piece) { text += piece; }, Format::dimacs);
  return from_dimacs(text);
}

std::set<int> component_of(const Cnf& cnf, int literal) {
  const auto component = components(graph_of(cnf));
  std::set<int> members;
  for (int other = -cnf.variables; other <= cnf.variables; ++other) {
    if (other != 0 && component[node(other)] == component[node(literal)])
      members.insert(members.end(), other);
  }
  return members;
}

bool binary_part_is_satisfiable(const Cnf& cnf) {
  const auto component = components(graph_of(cnf));
  for (int v = 1; v <= cnf.variables; ++v) {
    if (component[node(v)] == component[node(-v)]) return false;
  }
  return std::ranges::none_of(cnf.clauses, &Clause::empty);
}

bool satisfies(const Answer& answer, const Cnf& cnf) {
  return answer.has_solution() && std::ranges::all_of(cnf.clauses, [&](const Clause& clause) {
           return std::ranges::any_of(clause, [&](int literal) { return answer.value(literal); });
         });
}

bool proof_refutes(const std::string& proof, const Cnf& cnf) {
  UnitPropagation known(cnf);
  std::istringstream lines(proof);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("d ")) continue;  // keeping a deleted clause is sound
    const Clause lemma = from_dimacs(line).clauses.at(0);
    if (!known.implies(lemma)) return false;
    if (lemma.empty()) return true;
    known.add(lemma);
  }
  return false;
}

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
