#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/assignment.hpp"
#include "runtime/clause_index.hpp"

namespace tsat::runtime {

/// What minimising knows about a constraint.
enum class CoreStatus : std::uint8_t { candidate, necessary, removed };

/// Model rotation (Belov and Marques-Silva), extended to constraints of many clauses.
///
/// Values that break one constraint alone show that it is needed. Mending it with a few flips often
/// breaks just one other, which is then needed too. So one solve can settle a whole chain.
class Rotation {
 public:
  Rotation(const Formula& formula, Buffer<CoreStatus>& status, Control& control);

  /// `values` must satisfy every constraint that is not dropped, except `broken`. Marks further
  /// constraints as needed, and returns them.
  Constraints run(Assignment values, ConstraintId broken);
  /// Lets a way go on through one constraint that is known to be needed. That pays where
  /// constraints are many and alike.
  void allow_detours() { allows_detours_ = true; }
  std::size_t work() const { return work_; }

 private:
  struct Clause {
    std::array<Literal, 2> pair;
    WideId wide;
    ConstraintId owner;
  };
  /// One needed constraint on the way. Its broken clauses end `broken_`, and its flips `flips_`.
  struct Stop {
    std::uint32_t first_broken;
    std::uint32_t first_flip;
    std::uint32_t literals_tried;
    bool is_detour = false;
  };

  std::span<const Literal> literals(const Clause& clause) const;
  bool holds(const Clause& clause) const;
  void set(Literal literal);
  bool mend(std::size_t first_broken, Literal first_flip);
  void flip(Literal literal);
  bool flip_one_of(const Clause& clause);
  void undo(const Stop& stop);

  const Formula& formula_;
  Control& control_;
  Buffer<CoreStatus>& status_;
  ClauseIndex clauses_;
  Assignment values_;
  Buffer<std::uint32_t> true_literals_;  // of each wide clause
  IdSet<Variable> just_flipped_;
  Buffer<Literal> flips_;
  Buffer<Clause> broken_;
  std::vector<Clause> to_check_;
  std::size_t work_ = 0;
  bool allows_detours_ = false;
};

}  // namespace tsat::runtime
