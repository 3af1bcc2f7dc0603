#include "runtime/graph/contradictions.hpp"

#include "runtime/graph/implication_graph.hpp"

namespace tsat::runtime {

Contradictions::Contradictions(const Formula& formula, const Kernel& kernel, const Control& control)
    : inside_(formula.variables()) {
  const auto strong =
      strong_components(implication_graph(kernel.pairs(), kernel.variables(), control));
  Buffer<ContradictionId> numbered(strong.size(), none<ContradictionId>);
  for (std::size_t v = 0; v < kernel.variables(); ++v) {
    if (strong[2 * v] != strong[2 * v + 1]) continue;
    ContradictionId& id = numbered[index(strong[2 * v])];
    if (id == none<ContradictionId>) id = id_at<ContradictionId>(count_++);
  }
  if (count_ == 0) return;

  if (count_ > 1) of_variable_.resize(formula.variables());
  for (std::size_t v = 0; v < kernel.variables(); ++v) {
    if (strong[2 * v] == strong[2 * v + 1])
      add(kernel.original(id_at<Variable>(v)), numbered[index(strong[2 * v])]);
  }
  if (const auto& chains = kernel.chains()) {
    chains->unwind([&](Variable link, Literal a, Literal b) {
      if (covers({a, b})) add(link, of(a.variable()));
    });
  }
  members_ = {count_, [&](auto list) {
                inside_.for_each([&](Variable variable) {
                  if (!formula.is_helper(Literal(variable))) list(index(of(variable)), variable);
                });
              }};
}

void Contradictions::add(Variable variable, ContradictionId id) {
  inside_.insert(variable);
  if (count_ > 1) of_variable_[index(variable)] = id;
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
