#include "runtime/dive.hpp"

namespace tsat::runtime {
namespace {

// Assumes an open literal, or its negation if that clashes. False if both do.
bool lean_to(Literal literal, Propagator& propagator, Control& control) {
  if (!propagator.is_open(literal)) return true;
  control.tick();
  const TrailIndex before = propagator.now();
  if (propagator.assume(literal)) return true;
  propagator.backtrack(before);
  return propagator.assume(~literal);
}

}  // namespace

PartialAssignment assignment_of(const Propagator& propagator) {
  PartialAssignment values(propagator.formula().variables());
  for (const Deduction& deduction : propagator.since(TrailIndex{0})) values.fix(deduction.literal);
  return values;
}

PartialAssignment consequences_of(Propagator& propagator, std::span<const Literal> literals) {
  const TrailIndex start = propagator.now();
  for (const Literal literal : literals) propagator.deduce({literal});
  propagator.propagate();
  PartialAssignment fixed = assignment_of(propagator);
  propagator.backtrack(start);
  return fixed;
}

bool assume_values(Propagator& propagator, const Assignment& values, std::size_t variables) {
  for (std::size_t v = 0; v < variables; ++v) {
    if (!propagator.deduce({values.literal(id_at<Variable>(v))})) return false;
  }
  return propagator.propagate();
}

bool dive(Propagator& propagator, std::size_t end, Control& control) {
  for (std::size_t v = 0; v < end; ++v) {
    if (!lean_to(~Literal(id_at<Variable>(v)), propagator, control)) return false;
  }
  return true;
}

std::optional<Assignment> dive_for_solution(const Formula& formula, Control& control) {
  Propagator propagator(formula);
  if (!propagator.assert_facts()) return std::nullopt;
  const TrailIndex after_facts = propagator.now();
  const std::size_t count = formula.variables();
  // The opposite dive meets other dead ends, and costs little once the propagator is there.
  for (const bool is_opposite : {false, true}) {
    // A failed guess teaches nothing, so many may go down the same long chain.
    const std::size_t work_limit = propagator.work() + 16 * (formula.literals() + count);
    const auto guess = [&](std::size_t turn) {
      return is_opposite ? Literal(id_at<Variable>(count - 1 - turn))
                         : ~Literal(id_at<Variable>(turn));
    };
    std::size_t done = 0;
    while (done < count && propagator.work() <= work_limit &&
           lean_to(guess(done), propagator, control))
      ++done;
    if (done == count) return assignment_of(propagator).values();
    propagator.backtrack(after_facts);
  }
  return std::nullopt;
}

}  // namespace tsat::runtime
