#pragma once

#include <memory>
#include <optional>

#include "runtime/clause_index.hpp"
#include "runtime/engine/decide.hpp"
#include "runtime/excerpt.hpp"
#include "runtime/explain/prover.hpp"
#include "runtime/explain/refuter.hpp"
#include "runtime/explain/rotation.hpp"
#include "runtime/graph/contradictions.hpp"
#include "runtime/linear/sum.hpp"

namespace tsat::runtime {

/// Why a formula has no solution, or why a literal must hold.
struct Reason {
  Constraints constraints;  ///< in source order
  bool is_minimal = false;
  std::optional<Proof> proof;
  std::optional<Sum> sum;    ///< instead of the proof, if it is shorter to read
  bool was_stopped = false;  ///< before the proof was found
  /// A closed walk of implications through a literal and its negation, or nothing if no SCC is to
  /// blame. The first edge leaves the target of the last.
  Buffer<Implication> cycle;
  std::shared_ptr<const Contradictions> contradictions;

  /// The user's variables in the SCC of the whole implication graph that holds the cycle.
  std::span<const Variable> scc() const {
    if (cycle.empty()) return {};
    return contradictions->members(contradictions->of(cycle.front().target.variable()));
  }
};

/// Explains the conflicts of one unsatisfiable formula.
class Explainer {
 public:
  Explainer(const Formula& formula, Control& control, Clues clues = {});

  const Contradictions& contradictions() const { return *contradictions_; }

  /// Whether a core is first shrunk by the linear engine. That is wasted on one that needed little
  /// search to find.
  Counting counting = Counting::on;

  Constraints find_core(Search search);
  /// Minimises a core, and finds its steps or its sum, and its cycle.
  Reason explain(Constraints core);
  /// Just minimises it.
  Reason shrink(Constraints core);
  /// The same as `explain` for a core in which one constraint denies a goal, told as the reason for
  /// that goal.
  Reason explain_goal(Constraints core, ConstraintId denial, std::optional<Literal> goal);

 private:
  using StepFinder = std::function<void(Excerpt& core, ProofTask task, Reason& reason)>;

  bool has_time_for(const Excerpt& core) const;
  Reason explain(Constraints core, const StepFinder& find_steps);
  Buffer<CoreStatus> shrink_by_counting(Excerpt& core, Reason& reason);
  void find_steps_and_cycle(Excerpt& core, ProofTask task, Reason& reason) const;
  Reason in_original_terms(const Excerpt& excerpt, Reason reason) const;

  const Formula& formula_;
  Control& control_;
  Constraints known_shortage_;
  Excerpter excerpter_;
  std::shared_ptr<const Contradictions> contradictions_;
};

/// The conflict of an unsatisfiable formula. If it is stopped, the conflict is not minimal.
Reason explain_conflict(const Formula& formula, Control& control, Clues clues = {});

/// Why a goal must hold in a satisfiable formula. `denied` is that formula, and then a constraint
/// that denies the goal. One that is no literal is `formula_goal` in the steps.
Reason explain_reason(const Formula& denied, std::optional<Literal> goal, Control& control);

/// The literal just past the user's.
inline Literal formula_goal(const Formula& formula) {
  return Literal(id_at<Variable>(formula.user_variables()));
}

}  // namespace tsat::runtime
