#pragma once

#include <memory>

#include "runtime/excerpt.hpp"
#include "runtime/questions/checker.hpp"

namespace tsat::runtime {

/// A `Checker` for a run of values that are much alike. It looks at a constraint again only when
/// one of its variables has changed.
class Watcher {
 public:
  Watcher(const Formula& formula, Control& control)
      : control_(control), excerpter_(formula), watches_(formula.constraints()) {
    excerpter_.leave_out_domains();
  }

  /// The values must satisfy the background.
  bool holds(ConstraintId id, const Assignment& values);

 private:
  struct Watch {
    explicit Watch(Excerpt taken)
        : excerpt(std::move(taken)), checker(excerpt.formula), seen(excerpt.formula.variables()) {}

    Excerpt excerpt;
    Checker checker;
    Assignment seen;
    std::optional<bool> held;
  };

  Control& control_;
  Excerpter excerpter_;
  std::vector<std::unique_ptr<Watch>> watches_;
};

}  // namespace tsat::runtime
