#include "runtime/graph/contradictions.hpp"

#include "runtime/graph/implication_graph.hpp"
#include "runtime/graph/kernel.hpp"

namespace tsat::runtime {

Contradictions::Contradictions(const Formula& formula, const Control& control)
    : component_(formula.variables(), none<SccId>) {
  const Kernel kernel(formula.pairs(), formula.variables(), control);
  const auto strong =
      strong_components(implication_graph(kernel.pairs(), kernel.variables(), control));

  Buffer<SccId> numbered(strong.size(), none<SccId>);
  std::size_t count = 0;
  for (std::size_t v = 0; v < kernel.variables(); ++v) {
    if (strong[2 * v] != strong[2 * v + 1]) continue;
    SccId& id = numbered[index(strong[2 * v])];
    if (id == none<SccId>) id = id_at<SccId>(count++);
    component_[index(kernel.original(id_at<Variable>(v)))] = id;
  }
  if (count == 0) return;

  if (const auto& chains = kernel.chains()) {
    chains->unwind([&](Variable link, Literal a, Literal b) {
      if (covers({a, b})) component_[index(link)] = of(a.variable());
    });
  }
  members_ = {count, [&](auto add) {
                for (std::size_t v = 0; v < formula.user_variables(); ++v) {
                  if (component_[v] != none<SccId>) add(index(component_[v]), id_at<Variable>(v));
                }
              }};
}

Constraints Contradictions::suspects(const Formula& formula) const {
  Constraints found;
  formula.for_each_pair([&](Pair pair, ConstraintId id) {
    if (covers(pair) && (found.empty() || found.back() != id)) found.push_back(id);
  });
  return found;
}

}  // namespace tsat::runtime
