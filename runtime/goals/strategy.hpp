// What the optimiser's strategies have in common.
#pragma once

#include <atomic>
#include <exception>

#include "runtime/dive.hpp"
#include "runtime/goals/meter.hpp"

namespace tsat::runtime {

/// The work that a search may do in one turn. It is counted, in units of roughly a microsecond, and
/// never timed, so every run takes the same turns.
class Effort {
 public:
  Effort(std::size_t allowed, Control& control, const std::atomic<bool>& is_moot)
      : allowed_(allowed), control_(control), is_moot_(is_moot) {}
  /// For one step of a turn. What it spends is the caller's to pass on.
  Effort part(std::size_t allowed) const { return {allowed, control_, is_moot_}; }

  Control& control() { return control_; }
  std::size_t allowed() const { return allowed_; }
  std::size_t spent() const { return spent_; }
  void spend(std::size_t work) { spent_ += work; }
  /// Nobody waits for the result any more.
  bool is_called_off() const { return is_moot_ || control_.should_stop(); }
  bool is_over() const { return spent_ >= allowed_ || is_called_off(); }

 private:
  std::size_t allowed_;
  std::size_t spent_ = 0;
  Control& control_;
  const std::atomic<bool>& is_moot_;
};

/// The best solution so far, and a cost that none can be below.
struct Standing {
  Assignment best;  ///< of the user variables
  Int128 cost = 0;
  Int128 bound = 0;

  bool is_settled() const { return bound >= cost; }
};

/// Keeps the standing for one thread. It takes no search's word for a solution or for its cost.
class Referee {
 public:
  Referee(const Formula& formula, const Objective& objective);

  Standing standing;
  /// Keeps the values if they are a solution and no worse. False if they are no solution.
  bool offer(Assignment values);
  PartialAssignment consequences(std::span<const Literal> literals) {
    return consequences_of(propagator_, literals);
  }

 private:
  Propagator propagator_;  // at the facts
  Meter meter_;
};

/// One way to look for better solutions, which goes on from turn to turn.
class Strategy {
 public:
  /// Below every cost.
  static constexpr Int128 no_bound = -(Int128{1} << 100U);

  virtual ~Strategy() = default;
  /// Offers what it finds. It returns a cost that no solution of its part of the problem is below,
  /// unless that solution is no better than the referee's.
  virtual Int128 take_turn(Referee& referee, Effort& effort) = 0;
  /// The least work that a turn is of any use with, or `SIZE_MAX` once it has no more to give.
  virtual std::size_t least_turn() const { return 0; }
};

}  // namespace tsat::runtime
