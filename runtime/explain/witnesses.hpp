#pragma once

#include "runtime/explain/rotation.hpp"
#include "runtime/linear/linear_engine.hpp"
#include "runtime/questions/watcher.hpp"

namespace tsat::runtime {

/// Marks the constraints of a shortage as necessary, by values that break them alone. As in model
/// rotation one such leads to others, but here the rows say what to change: a talk without a slot
/// takes one, which then has a talk too many. The clauses have the last word.
class Witnesses {
 public:
  Witnesses(const Formula& formula, const LinearEngine& engine, Buffer<CoreStatus>& status,
            Control& control);

  /// False if the values break anything but one candidate. They must satisfy the background.
  bool offer(Assignment values);

 private:
  ConstraintId lone_broken_candidate(const Assignment& values);
  std::vector<Literal> moves_to_mend(ConstraintId broken, const Assignment& values) const;
  void add_moves(Literal wanted, std::vector<Literal>& moves) const;
  bool is_near_candidate(Variable variable) const;
  Assignment moved(Assignment values, Literal move) const;

  const LinearEngine& engine_;
  Buffer<CoreStatus>& status_;
  Watcher watcher_;
  Adjacency<ConstraintId> users_;  // of each bit, in the rows
};

}  // namespace tsat::runtime
