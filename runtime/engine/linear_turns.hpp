#pragma once

#include "runtime/linear/linear_engine.hpp"

namespace tsat::runtime {

/// Gives the linear engine its turns beside a search, which cannot count. They come by the
/// search's conflicts, so an easy search pays nothing, and every run is the same.
class LinearTurns {
 public:
  LinearTurns(const Formula& formula, Control& control)
      : formula_(formula), control_(control), required_(formula.constraints()) {}

  void require(ConstraintId id) { required_.insert(id); }
  /// The spans must last as long as the search.
  void begin_search(std::span<const ConstraintId> trial, std::span<const Literal> assumed);
  void count_conflict() { ++conflicts_; }
  /// Takes a turn if one is due. True once there is a shortage, or a guess to try.
  bool has_news();
  /// The relaxation's point, which is often a solution where a search loses itself in counting.
  std::vector<Literal> take_guess() { return std::exchange(guess_, {}); }

  bool has_refuted() const { return outcome_ == LinearEngine::Outcome::refuted; }
  Constraints shortage() const {
    return engine_ && has_refuted() ? engine_->blamed() : Constraints();
  }

 private:
  void set_up();

  const Formula& formula_;
  Control& control_;
  IdSet<ConstraintId> required_;
  std::span<const ConstraintId> trial_;
  std::span<const Literal> assumed_;
  std::optional<LinearEngine> engine_;  // made for the first turn
  LinearEngine::Outcome outcome_ = LinearEngine::Outcome::open;
  std::size_t conflicts_ = 0;  // of this search
  std::size_t earlier_conflicts_ = 0;
  std::size_t next_turn_ = 0;
  std::vector<Literal> guess_;
  bool is_set_up_ = false;
};

}  // namespace tsat::runtime
