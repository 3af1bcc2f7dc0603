#include "runtime/explain/vicinity.hpp"

#include <unordered_set>

#include "runtime/engine/decide.hpp"
#include "runtime/explain/explainer.hpp"

namespace tsat::runtime {
namespace {

template <typename Visit>
void for_each_user_variable(const Formula& formula, ConstraintId id, Visit visit) {
  formula.for_each_clause(id, [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      if (!formula.is_helper(literal)) visit(literal.variable());
    }
  });
}

}  // namespace

Vicinity::Vicinity(const Formula& formula)
    : formula_(formula),
      users_(formula.user_variables(),
             [&](auto add) {
               for (const ConstraintId id : all_constraints(formula))
                 for_each_user_variable(formula, id,
                                        [&](Variable variable) { add(index(variable), id); });
             }),
      excerpter_(formula) {}

std::optional<Constraints> Vicinity::core_round(ConstraintId centre,
                                                const std::function<bool(ConstraintId)>& is_allowed,
                                                Control& control) {
  Constraints near{centre};
  std::unordered_set<ConstraintId> taken{centre};
  std::unordered_set<Variable> followed;
  const auto follow = [&](Variable variable) {
    // A variable that very many use says little of what belongs together.
    constexpr std::size_t most_users = 1000;
    const auto users = users_[index(variable)];
    if (!followed.insert(variable).second) return;
    for (const ConstraintId id : users.first(std::min(users.size(), most_users))) {
      if (is_allowed(id) && taken.insert(id).second) near.push_back(id);
    }
  };
  std::size_t next = 0;
  for (std::size_t wanted = 16; wanted < formula_.constraints() / 16 && next < near.size();
       wanted *= 4) {
    for (; next < near.size() && near.size() < wanted; ++next)
      for_each_user_variable(formula_, near[next], follow);
    const Excerpt part = excerpter_.take(near);
    work_ += 16 * part.formula.literals();
    if (!decide(part.formula, control))
      return part.originals(Explainer(part.formula, control).find_core(Search::shortest));
    std::ranges::for_each(part.variables, follow);  // which has an integer's other bits too
  }
  return std::nullopt;
}

}  // namespace tsat::runtime
