#include <ranges>

#include "tests/support/occurrences.hpp"

namespace tsat::test {
namespace {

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
  for (const std::size_t root : std::views::reverse(order)) {
    for (std::vector<std::size_t> stack{root}; !stack.empty();) {
      const std::size_t at = stack.back();
      stack.pop_back();
      if (component[at] != SIZE_MAX) continue;
      component[at] = root;
      for (const std::size_t next : graph[at ^ 1U]) stack.push_back(next ^ 1U);
    }
  }
  return component;
}

}  // namespace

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

}  // namespace tsat::test
