#include "runtime/engine/linear_turns.hpp"

namespace tsat::runtime {
namespace {

constexpr std::size_t least_conflicts = 64;

}  // namespace

void LinearTurns::begin_search(std::span<const ConstraintId> trial,
                               std::span<const Literal> assumed) {
  trial_ = trial;
  assumed_ = assumed;
  is_set_up_ = false;
  guess_.clear();
  earlier_conflicts_ += std::exchange(conflicts_, 0);
  // Most models that have a solution give it up before the first turn.
  const std::size_t literals = formula_.literals();
  const std::size_t first_turn = std::min<std::size_t>(200 + literals / 20, 2000) + literals / 2000;
  next_turn_ = std::max(first_turn - std::min(first_turn, earlier_conflicts_), least_conflicts);
  if (has_refuted()) next_turn_ = 1;  // one shortage is often followed by another
  outcome_ = LinearEngine::Outcome::unfinished;
}

bool LinearTurns::has_news() {
  if (outcome_ != LinearEngine::Outcome::unfinished || conflicts_ < next_turn_)
    return has_refuted() || !guess_.empty();
  next_turn_ = std::max(least_conflicts, 2 * conflicts_);
  if (!std::exchange(is_set_up_, true)) set_up();
  const std::size_t work_per_conflict = 2000 + formula_.literals() / 20;
  std::size_t budget = next_turn_ * work_per_conflict;
  outcome_ = engine_->solve(budget);
  if (outcome_ == LinearEngine::Outcome::open) guess_ = engine_->guess();
  return has_refuted() || !guess_.empty();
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
