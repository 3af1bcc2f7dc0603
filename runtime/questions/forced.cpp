#include "runtime/questions/forced.hpp"

#include "runtime/questions/swaps.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

Buffer<Literal> forced_literals(const Formula& formula, Assignment solution, Control& control) {
  control.enter(Phase::searching, formula.user_variables());
  Walker walker(formula, std::move(solution), control);
  IdSet<Variable> varies(formula.variables());
  find_swappable(formula, walker.propagator().clauses(), walker.solution(), varies, control);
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

  // One move to an integer's far end spares a move for each bound on the way.
  for (const Definition& ladder : formula.definitions()) {
    for (std::size_t v = index(ladder.first) + ladder.count;
         ladder.kind == Definition::Kind::ladder && v-- > index(ladder.first);) {
      if (!is_known(v) && !opposite(v).negative() && walker.reach(opposite(v))) note_move();
    }
  }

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
      if (!is_known(later) && walker.reach_nearby(opposite(later), 16) == Walker::Outcome::moved)
        note_move();
    }
  }
  return forced;
}

}  // namespace tsat::runtime
