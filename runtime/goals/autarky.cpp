#include "runtime/goals/autarky.hpp"

#include "runtime/dive.hpp"

namespace tsat::runtime {
namespace {

PartialAssignment completed(const Propagator& propagator, const Assignment& wanted) {
  PartialAssignment fixed = assignment_of(propagator);
  for (std::size_t v = 0; v < propagator.formula().user_variables(); ++v) {
    if (fixed.is_open(id_at<Variable>(v))) fixed.fix(wanted.literal(id_at<Variable>(v)));
  }
  return fixed;
}

}  // namespace

PartialAssignment with_autarky(const Propagator& propagator, const Assignment& wanted) {
  const Formula& formula = propagator.formula();
  PartialAssignment fixed = completed(propagator, wanted);
  Buffer<std::uint32_t> supports(formula.wide_clauses());
  for (std::size_t w = 0; w < supports.size(); ++w) {
    supports[w] = static_cast<std::uint32_t>(std::ranges::count_if(
        formula.clause(id_at<WideId>(w)), [&](Literal literal) { return fixed.is_true(literal); }));
  }

  // A clause that does not hold takes all its variables out, and others may then not hold.
  std::vector<Literal> withdrawn;
  const auto withdraw = [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      if (fixed.is_open(literal.variable()) || !propagator.is_open(literal)) continue;
      withdrawn.push_back(fixed.values().literal(literal.variable()));
      fixed.open(literal.variable());
    }
  };
  formula.for_each_pair([&](Pair pair, ConstraintId /*id*/) {
    if (!fixed.is_true(pair.first) && !fixed.is_true(pair.second))
      withdraw(std::array{pair.first, pair.second});
  });
  for (std::size_t w = 0; w < supports.size(); ++w) {
    if (supports[w] == 0) withdraw(formula.clause(id_at<WideId>(w)));
  }
  while (!withdrawn.empty()) {
    const Literal literal = withdrawn.back();
    withdrawn.pop_back();
    for (const Implication other : propagator.clauses().implied_by(~literal)) {
      if (!fixed.is_true(other.target)) withdraw({&other.target, 1});
    }
    for (const WideId id : propagator.clauses().shortened_by(~literal)) {
      if (--supports[index(id)] == 0) withdraw(formula.clause(id));
    }
  }
  return fixed;
}

}  // namespace tsat::runtime
