#include "runtime/questions/watcher.hpp"

namespace tsat::runtime {

bool Watcher::holds(ConstraintId id, const Assignment& values) {
  std::unique_ptr<Watch>& watch = watches_[index(id)];
  if (!watch) watch = std::make_unique<Watch>(excerpter_.take({id}));
  for (std::size_t v = 0; v < watch->excerpt.variables.size(); ++v) {
    const Literal literal(id_at<Variable>(v), !values.value(watch->excerpt.variables[v]));
    if (watch->seen.holds(literal)) continue;
    watch->seen.make_true(literal);
    watch->held.reset();
  }
  if (!watch->held) watch->held = watch->checker.broken_by(watch->seen, control_).empty();
  return *watch->held;
}

}  // namespace tsat::runtime
