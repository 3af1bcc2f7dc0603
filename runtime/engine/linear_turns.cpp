#include "runtime/engine/linear_turns.hpp"

namespace tsat::runtime {
namespace {

constexpr std::size_t first_turn = 64;

}  // namespace

void LinearTurns::begin_search(std::span<const ConstraintId> trial,
                               std::span<const Literal> assumed) {
  trial_ = trial;
  assumed_ = assumed;
  is_set_up_ = false;
  // One shortage is often followed by another. Plain clauses must first be searched for cliques.
  next_turn_ = has_refuted() ? 0
                             : first_turn + (engine_ || !formula_.inequalities().empty()
                                                 ? 0
                                                 : 1000 + formula_.literals() / 1000);
  outcome_ = LinearEngine::Outcome::unfinished;
}

bool LinearTurns::refutes_after(std::size_t conflicts) {
  if (outcome_ != LinearEngine::Outcome::unfinished || conflicts < next_turn_) return has_refuted();
  next_turn_ = std::max(first_turn, 2 * conflicts);
  if (!std::exchange(is_set_up_, true)) set_up();
  const std::size_t work_per_conflict = 2000 + formula_.literals() / 20;
  std::size_t budget = next_turn_ * work_per_conflict;
  outcome_ = engine_->solve(budget);
  return has_refuted();
}

void LinearTurns::set_up() {
  if (!engine_) engine_.emplace(formula_, control_);
  const IdSet<ConstraintId> on_trial(formula_.constraints(), trial_);
  for (std::size_t c = 0; c < formula_.constraints(); ++c) {
    const auto id = id_at<ConstraintId>(c);
    engine_->enable(id, required_.contains(id) || on_trial.contains(id));
  }
  engine_->assume(assumed_);
}

}  // namespace tsat::runtime
