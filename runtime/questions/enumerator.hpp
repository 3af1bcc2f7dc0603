#pragma once

#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

/// Goes through the solutions of a formula, once for each way to set the `shown` variables.
class Enumerator {
 public:
  Enumerator(const Formula& formula, Buffer<Variable> shown, Assignment first, Control& control)
      : shown_(std::move(shown)), control_(control), walker_(formula, std::move(first), control) {
    control.enter(Phase::searching);
  }

  /// Null after the last. Once it has thrown, it is of no further use.
  const Assignment* next();

 private:
  struct Branch {
    std::size_t place;  // in `shown_`
    Literal literal;
    bool is_second;
  };

  bool take_next_branch();

  Buffer<Variable> shown_;
  Control& control_;
  Walker walker_;
  std::vector<Branch> branches_;
  std::size_t count_ = 0;
};

}  // namespace tsat::runtime
