#pragma once

#include <vector>

#include "report/explanation.hpp"

namespace tsat::report {

/// One arrow in a picture of a conflict's cycle. It stands for the edges from `first` to `end`.
struct Arrow {
  Literal from;
  Literal to;
  std::size_t first;
  std::size_t end;

  std::size_t length() const { return end - first; }
};

/// The cycle in about `room` arrows. Where it is longer, the turns from a literal to its negation
/// stay in view, and the runs between them fold.
std::vector<Arrow> sketch_cycle(const Reason& reason, std::size_t room);

/// "6 literals that all imply each other, …"
std::string scc_summary(const Reason& reason);

}  // namespace tsat::report
