#include "runtime/engine/decide.hpp"

#include <string>

#include "runtime/graph/binary_solver.hpp"
#include "runtime/graph/contradictions.hpp"

namespace tsat::runtime {
namespace {

// Either value of a contradictory variable propagates to a clash, so two lines are a proof.
void write_binary_proof(const Formula& formula, std::span<const Pair> pairs, const Control& control,
                        const ProofSink& proof) {
  const Contradictions contradictions(formula, control);
  const auto pair = std::ranges::find_if(pairs, [&](Pair p) { return contradictions.covers(p); });
  proof(std::to_string(pair->first.number()) + " 0\n0\n");
}

}  // namespace

Verdict find_verdict(const Formula& formula, Control& control, const ProofSink& proof,
                     Counting counting) {
  if (formula.first_false() != none<ConstraintId>) {
    if (proof) proof("0\n");
    return {};
  }
  Buffer<Pair> storage;
  const auto pairs = formula.pairs(storage);
  auto solution = solve_pairs(pairs, formula.variables(), control);
  if (!solution && proof) write_binary_proof(formula, pairs, control, proof);
  if (!solution || formula.is_binary()) return {std::move(solution)};

  const auto engine = make_cadical_engine(formula, control, proof, counting);
  for (std::size_t c = 0; c < formula.constraints(); ++c) engine->require(id_at<ConstraintId>(c));
  solution = engine->solve({}, {});
  return {std::move(solution), engine->shortage()};
}

}  // namespace tsat::runtime
