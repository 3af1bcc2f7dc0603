#pragma once

#include "runtime/propagator.hpp"

namespace tsat::runtime {

/// Knows at a glance of many long chains of implications. Each literal points to the consequence
/// with the longest way on, which makes a forest, and a literal implies all its ancestors.
class Shortcuts {
 public:
  /// Of the constraints that are enabled now, which must stay so.
  explicit Shortcuts(const Propagator& propagator);

  /// Whether one of a literal's nearest consequences is known to imply the opposite of another.
  bool refute(Literal literal) const;

 private:
  /// A literal's subtree is the `size` places from its own.
  struct Subtree {
    std::uint32_t place = 0;
    std::uint32_t size = 1;
  };

  bool implies(Literal from, Literal to) const {
    return subtrees_[from.code()].place - subtrees_[to.code()].place < subtrees_[to.code()].size;
  }

  const Propagator& propagator_;
  std::vector<Subtree> subtrees_;
};

}  // namespace tsat::runtime
