#include "runtime/engine/decide.hpp"

#include <string>

#include "runtime/dive.hpp"
#include "runtime/explain/shortage.hpp"
#include "runtime/graph/binary_solver.hpp"
#include "runtime/graph/contradictions.hpp"
#include "runtime/parallel.hpp"

namespace tsat::runtime {
namespace {

// Either value of a contradictory variable propagates to a clash, so two lines are a proof.
void write_binary_proof(const Formula& formula, std::span<const Pair> pairs, const Control& control,
                        const ProofSink& proof) {
  const Contradictions contradictions(formula, control);
  const auto pair = std::ranges::find_if(pairs, [&](Pair p) { return contradictions.covers(p); });
  proof(std::to_string(pair->first.number()) + " 0\n0\n");
}

// A schedule with time to spare needs no search, and its clauses are many.
bool is_mostly_ladders(const Formula& formula) {
  std::size_t bits = 0;
  for (const Definition& definition : formula.definitions()) {
    constexpr std::size_t long_ladder = 32;
    if (definition.kind == Definition::Kind::ladder && definition.count >= long_ladder)
      bits += definition.count;
  }
  return 2 * bits > formula.variables();
}

/// A search, and on a second thread the linear engine. That can only find sooner the very shortage
/// that its turns or the explainer would, so no result depends on which ends first.
class Race {
 public:
  Race(const Formula& formula, Control& control) : formula_(formula), control_(control) {}

  Verdict run(const ProofSink& proof, Counting counting) {
    constexpr std::size_t worth_a_thread = 5000;
    const bool is_race = counting == Counting::on && control_.threads > 1 &&
                         !formula_.inequalities().empty() && formula_.literals() > worth_a_thread;
    run_in_parallel(is_race ? 2 : 1, is_race ? 2 : 1, [&](std::size_t task) {
      if (task == 0) {
        search(proof, counting);
      } else {
        count();
      }
    });
    return verdict_ ? std::move(*verdict_) : Verdict{.shortage = std::move(shortage_)};
  }

 private:
  void search(const ProofSink& proof, Counting counting) {
    try {
      const auto engine = make_cadical_engine(formula_, control_, proof, counting);
      engine->give_up_when(is_short_);
      for (std::size_t c = 0; c < formula_.constraints() && !is_short_; ++c)
        engine->require(id_at<ConstraintId>(c));
      if (is_short_) return;
      auto solution = engine->solve({}, {});
      has_searched_ = true;
      verdict_ = {std::move(solution), engine->shortage()};
    } catch (const GaveUp&) {  // NOLINT(bugprone-empty-catch)
      // The other thread has the verdict.
    } catch (...) {
      has_searched_ = true;
      throw;
    }
  }

  void count() {
    Control quiet;
    quiet.stop = &has_searched_;
    try {
      if (const auto found = find_shortage(formula_, quiet)) shortage_ = found->constraints();
      is_short_ = !shortage_.empty();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
      // The search may do without.
    }
  }

  const Formula& formula_;
  Control& control_;
  std::optional<Verdict> verdict_;
  Constraints shortage_;
  std::atomic<bool> has_searched_ = false;
  std::atomic<bool> is_short_ = false;
};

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

  if (is_mostly_ladders(formula)) {
    if (auto easy = dive_for_solution(formula, control)) return {std::move(easy)};
  }
  return Race(formula, control).run(proof, counting);
}

Assignment with_more_helpers(Formula formula, const Assignment& solution, std::size_t known,
                             Control& control) {
  if (formula.variables() == known) return solution;
  for (std::size_t v = 0; v < known; ++v) formula.add_fact(solution.literal(id_at<Variable>(v)));
  return decide(formula, control).value();
}

}  // namespace tsat::runtime
