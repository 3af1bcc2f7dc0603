#include "runtime/graph/scc_edges.hpp"

#include "runtime/clause_index.hpp"
#include "runtime/excerpt.hpp"

namespace tsat::runtime {
namespace {

template <typename Wanted>
Constraints constraints_with_pair_on(const Formula& formula, Wanted wanted) {
  Constraints found;
  formula.for_each_pair([&](Pair pair, ConstraintId id) {
    if (id != background && (wanted(pair.first) || wanted(pair.second)) &&
        (found.empty() || found.back() != id))
      found.push_back(id);
  });
  return found;
}

}  // namespace

std::optional<std::vector<Edge>> edges_among(const Formula& formula,
                                             std::span<const Variable> variables,
                                             std::size_t most) {
  const auto is_member = [&](Literal literal) {
    return std::ranges::binary_search(variables, literal.variable());
  };
  const Constraints nearby = constraints_with_pair_on(formula, is_member);
  const Formula part = subformula(formula, nearby);
  const ClauseIndex clauses(part);

  std::vector<Edge> edges;
  Buffer<Literal> reached_from(2 * part.variables(), Literal(none<Variable>));
  for (std::size_t i = 0; i < 2 * variables.size() && edges.size() <= most; ++i) {
    const Literal from(variables[i / 2], i % 2 == 1);
    for (std::vector<Implication> pending{{from, background}}; !pending.empty();) {
      const Implication source = pending.back();
      pending.pop_back();
      for (const auto [to, own] : clauses.implied_by(source.target)) {
        const ConstraintId by = own == background ? source.by : nearby[index(own)];
        if (is_member(to) && to != from) edges.push_back({from, to, by});
        if (part.is_helper(to) && std::exchange(reached_from[to.code()], from) != from)
          pending.push_back({to, by});
      }
    }
  }
  if (edges.size() > most) return std::nullopt;
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace tsat::runtime
