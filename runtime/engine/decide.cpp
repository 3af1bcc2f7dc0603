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
void write_binary_proof(const Formula& formula, const Kernel& kernel, const Control& control,
                        const ProofSink& proof) {
  const Contradictions contradictions(formula, kernel, control);
  Variable pivot{0};
  while (contradictions.of(pivot) == none<ContradictionId>)
    pivot = id_at<Variable>(index(pivot) + 1);
  proof(std::to_string(Literal(pivot).number()) + " 0\n0\n");
}

// A large product line needs no search, and nor does a schedule with time to spare, which is mostly
// ladders. Just handing their clauses to CaDiCaL would take several times as long as a dive.
bool is_worth_a_dive(const Formula& formula) {
  constexpr std::size_t many_clauses = 20'000;
  if (formula.clauses() >= many_clauses) return true;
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
    return verdict_ ? std::move(*verdict_) : Verdict{.clues = {std::move(shortage_)}};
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
      verdict_ = {std::move(solution), {engine->shortage()}};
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
                     Counting counting, std::optional<Kernel> kernel) {
  if (formula.first_false() != none<ConstraintId>) {
    if (proof) proof("0\n");
    return {};
  }
  if (!kernel) kernel.emplace(formula, control);
  auto solution = solve_pairs(*kernel, control);
  if (!solution) {
    if (proof) write_binary_proof(formula, *kernel, control, proof);
    return {.clues = {.kernel = std::move(kernel)}};
  }
  if (formula.is_binary()) return {std::move(solution)};
  kernel.reset();
  if (is_worth_a_dive(formula)) {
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
