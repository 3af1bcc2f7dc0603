#include "runtime/explain/lookahead.hpp"

namespace tsat::runtime {
namespace {

struct Probe {
  bool fails;
  std::size_t consequences;
};

Probe probe(Propagator& propagator, Literal literal) {
  const TrailIndex start = propagator.now();
  Probe result{.fails = !propagator.assume(literal), .consequences = 0};
  for (const Deduction& deduction : propagator.since(start)) {
    // A clause that gets shorter is a step towards a clash too.
    result.consequences += 1 + propagator.clauses().shortened_by(deduction.literal).size();
  }
  propagator.backtrack(start);
  return result;
}

}  // namespace

Literal nearest_failure(Propagator& propagator, Literal literal) {
  const TrailIndex start = propagator.now();
  const Literal nearest = propagator.assume(literal) ? literal : propagator.culprit(start);
  propagator.backtrack(start);
  return nearest;
}

std::optional<Literal> most_telling_literal(Propagator& propagator) {
  const std::size_t work_limit = propagator.work() + 50'000;
  std::optional<Literal> best;
  std::size_t best_score = 0;
  for (std::size_t v = 0; v < propagator.formula().user_variables(); ++v) {
    const Literal literal(id_at<Variable>(v));
    if (!propagator.is_open(literal)) continue;
    if (best && propagator.work() > work_limit) break;
    const Probe yes = probe(propagator, literal);
    const Probe no = probe(propagator, ~literal);
    if (yes.fails && no.fails) return literal;
    // A literal that fails costs no branching, and is worth what its opposite then brings.
    constexpr std::size_t failure_bonus = std::size_t{1} << 60U;
    const std::size_t score = yes.fails || no.fails
                                  ? failure_bonus + (yes.fails ? no : yes).consequences
                                  : yes.consequences * no.consequences;
    if (score <= best_score) continue;
    best_score = score;
    best = no.fails ? ~literal : literal;
  }
  return best;
}

}  // namespace tsat::runtime
