#include "runtime/questions/questions.hpp"

#include "runtime/excerpt.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {
namespace {

// The same values, with room for more variables.
Assignment widened(const Assignment& values, std::size_t variables) {
  Assignment wider(variables);
  values.true_variables().for_each([&](Variable variable) { wider.make_true(Literal(variable)); });
  return wider;
}

// Whether the helpers of one constraint can be given values that satisfy it.
bool can_hold(const Excerpt& constraint, const Assignment& values, Control& control) {
  Formula fixed = constraint.formula;
  for (std::size_t v = 0; v < constraint.variables.size(); ++v) {
    fixed.add_fact(Literal(id_at<Variable>(v), !values.value(constraint.variables[v])));
  }
  control.tick();
  // Lowering sees to it that propagation finds a clash once the user's variables are all set.
  return fixed.first_false() == none<ConstraintId> && Propagator(fixed).assert_facts();
}

}  // namespace

Buffer<Literal> forced_literals(const Formula& formula, Assignment solution, Control& control) {
  control.enter(Phase::searching, formula.user_variables());
  Walker walker(formula, std::move(solution), control);
  IdSet<Variable> varies(formula.variables());
  const auto note_move = [&] {
    for (const Literal literal : walker.moved()) varies.insert(literal.variable());
    return walker.moved().size();
  };
  const auto opposite = [&](std::size_t v) {
    return ~walker.solution().literal(id_at<Variable>(v));
  };
  const auto is_known = [&](std::size_t v) {
    return varies.contains(id_at<Variable>(v)) || walker.is_settled(id_at<Variable>(v));
  };

  Buffer<Literal> forced;
  std::size_t flips = 0;
  for (std::size_t v = 0; v < formula.user_variables(); ++v) {
    control.advance_to(v);
    if (varies.contains(id_at<Variable>(v))) continue;
    if (!walker.reach(opposite(v))) {
      forced.push_back(~opposite(v));
      continue;
    }
    // Long moves to and fro would be quadratic, so now and then take every short one on offer.
    flips += note_move();
    if (flips < 4 * formula.variables()) continue;
    flips = 0;
    for (std::size_t later = v + 1; later < formula.user_variables(); ++later) {
      if (!is_known(later) && walker.reach_nearby(opposite(later), 16)) note_move();
    }
  }
  return forced;
}

void for_each_solution(const Formula& formula, Assignment solution, Control& control,
                       const std::function<bool(const Assignment&)>& visit) {
  control.enter(Phase::searching);
  Walker walker(formula, std::move(solution), control);
  struct Branch {
    Literal literal;
    bool is_second;
  };
  std::vector<Branch> branches;
  const auto take_next_branch = [&] {
    while (!branches.empty()) {
      const Branch done = branches.back();
      branches.pop_back();
      walker.pop();
      if (done.is_second || !walker.push(~done.literal)) continue;
      branches.push_back({~done.literal, true});
      return true;
    }
    return false;
  };

  std::size_t count = 0;
  do {
    const std::size_t first = branches.empty() ? 0 : index(branches.back().literal.variable()) + 1;
    for (std::size_t v = first; v < formula.user_variables(); ++v) {
      if (walker.is_settled(id_at<Variable>(v))) continue;
      branches.push_back({walker.solution().literal(id_at<Variable>(v)), false});
      walker.push(branches.back().literal);
    }
    control.advance_to(++count);
  } while (visit(walker.solution()) && take_next_branch());
}

GrantedWishes grant_wishes(const Formula& formula, const Assignment& solution,
                           const Formula& wishes, Control& control) {
  control.enter(Phase::searching, wishes.constraints());
  Formula both = formula;
  both.append(wishes);
  const Constraints all = all_constraints(both);
  const auto wished = std::span(all).subspan(formula.constraints());
  Walker walker(both, widened(solution, both.variables()), control, wished);
  Constraints refused;
  for (std::size_t w = 0; w < wished.size(); ++w) {
    control.advance_to(w);
    if (!walker.admit(wished[w])) refused.push_back(id_at<ConstraintId>(w));
  }
  return {walker.solution(), std::move(refused)};
}

Constraints broken_constraints(const Formula& formula, const Assignment& values, Control& control) {
  Excerpter excerpter(formula);
  Constraints broken;
  for (const ConstraintId id : all_constraints(formula)) {
    bool holds = true;
    bool has_helpers = false;
    formula.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (std::ranges::any_of(clause,
                              [&](Literal literal) { return formula.is_helper(literal); })) {
        has_helpers = true;
      } else if (!values.holds_any(clause)) {
        holds = false;
      }
    });
    if (!holds || (has_helpers && !can_hold(excerpter.take({id}), values, control)))
      broken.push_back(id);
  }
  return broken;
}

}  // namespace tsat::runtime
