#include "runtime/clause_index.hpp"

namespace tsat::runtime {

ClauseIndex::ClauseIndex(const Formula& formula)
    : implications_(2 * formula.variables(), [&](auto add) {
        formula.for_each_pair([&](Pair pair, ConstraintId by) {
          add((~pair.first).code(), {pair.second, by});
          if (!pair.is_fact()) add((~pair.second).code(), {pair.first, by});
        });
      }) {
  formula.for_each_pair([&](Pair pair, ConstraintId by) {
    if (pair.is_fact()) facts_.push_back({pair.first, by});
  });
  if (formula.is_binary()) return;
  wide_ = {2 * formula.variables(), [&](auto add) {
             for (std::size_t w = 0; w < formula.wide_clauses(); ++w) {
               const auto id = id_at<WideId>(w);
               for (const Literal literal : formula.clause(id)) add((~literal).code(), id);
             }
           }};
}

}  // namespace tsat::runtime
