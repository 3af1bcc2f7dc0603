#include "runtime/graph/contradictions.hpp"

#include "runtime/graph/implication_graph.hpp"
#include "runtime/graph/kernel.hpp"

namespace tsat::runtime {

Contradictions::Contradictions(const Formula& formula, const Control& control)
    : of_variable_(formula.variables(), none<ContradictionId>) {
  Buffer<Pair> storage;
  const Kernel kernel(formula.pairs(storage), formula.variables(), control);
  const auto strong =
      strong_components(implication_graph(kernel.pairs(), kernel.variables(), control));

  Buffer<ContradictionId> numbered(strong.size(), none<ContradictionId>);
  std::size_t count = 0;
  for (std::size_t v = 0; v < kernel.variables(); ++v) {
    if (strong[2 * v] != strong[2 * v + 1]) continue;
    ContradictionId& id = numbered[index(strong[2 * v])];
    if (id == none<ContradictionId>) id = id_at<ContradictionId>(count++);
    of_variable_[index(kernel.original(id_at<Variable>(v)))] = id;
  }
  if (count == 0) return;

  if (const auto& chains = kernel.chains()) {
    chains->unwind([&](Variable link, Literal a, Literal b) {
      if (covers({a, b})) of_variable_[index(link)] = of(a.variable());
    });
  }
  members_ = {count, [&](auto add) {
                for (std::size_t v = 0; v < formula.user_variables(); ++v) {
                  if (of_variable_[v] != none<ContradictionId>)
                    add(index(of_variable_[v]), id_at<Variable>(v));
                }
              }};
}

Constraints Contradictions::suspects(const Formula& formula) const {
  Constraints found;
  formula.for_each_pair([&](Pair pair, ConstraintId id) {
    if (id != background && covers(pair) && (found.empty() || found.back() != id))
      found.push_back(id);
  });
  return found;
}

}  // namespace tsat::runtime
