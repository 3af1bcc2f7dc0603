#include "report/scc_order.hpp"

namespace tsat::report {

runtime::Adjacency<Literal> literals_by_scc(const runtime::Formula& formula) {
  Buffer<runtime::Pair> storage;
  const auto component = runtime::strong_components(
      runtime::implication_graph(formula.pairs(storage), formula.variables(), {}));
  return {component.size(), [&](auto add) {
            for (std::size_t code = 0; code < component.size(); ++code)
              add(index(component[code]), Literal::from_code(code));
          }};
}

// No edge leads from a true literal to a false one, so the false SCCs may all go first.
SccOrder::SccOrder(const runtime::Formula& formula, const Assignment& solution)
    : members(literals_by_scc(formula)) {
  for (const bool holds : {false, true}) {
    for (std::size_t row = members.rows(); row-- > 0;) {
      const auto literals = members[row];
      const auto own = std::ranges::find_if(
          literals, [&](Literal literal) { return !formula.is_helper(literal); });
      if (own != literals.end() && solution.holds(*own) == holds) rows.push_back(row);
    }
  }
}

}  // namespace tsat::report
