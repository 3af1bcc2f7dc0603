#include "runtime/explain/minimise.hpp"

#include "runtime/engine/engine.hpp"
#include "runtime/explain/rotation.hpp"

namespace tsat::runtime {
namespace {

// Deletion: try to do without each constraint in turn. A failed solve drops all that it did not
// blame, and a solution goes to model rotation, so most constraints never need a solve.
class Minimiser {
 public:
  Minimiser(const Formula& formula, Control& control)
      : formula_(formula),
        control_(control),
        status_(formula.constraints(), CoreStatus::candidate),
        candidates_(all_constraints(formula)),
        engine_(make_engine(formula, control)),
        rotation_(formula, status_, control) {}

  Core run() {
    const std::size_t budget = 2'000'000'000 + 64 * formula_.literals();
    try {
      while (!candidates_.empty() && engine_->work() + rotation_.work() < budget) {
        control_.advance_to(status_.size() - candidates_.size());
        control_.check();
        settle_last();
      }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // What is left is still a core.
    }
    Core core{.constraints = {}, .minimal = true};
    for (std::size_t c = 0; c < status_.size(); ++c) {
      if (status_[c] != CoreStatus::removed) core.constraints.push_back(id_at<ConstraintId>(c));
      if (status_[c] == CoreStatus::candidate) core.minimal = false;
    }
    return core;
  }

 private:
  void settle_last() {
    const ConstraintId candidate = candidates_.back();
    const auto others = std::span(candidates_).first(candidates_.size() - 1);
    if (auto solution = engine_->solve(others, {})) {
      status_[index(candidate)] = CoreStatus::necessary;
      engine_->require(candidate);
      for (const ConstraintId id : rotation_.run(std::move(*solution), candidate))
        engine_->require(id);
    } else {
      const IdSet<ConstraintId> blamed(status_.size(), engine_->blamed(others));
      for (const ConstraintId id : candidates_) {
        if (blamed.contains(id)) continue;
        status_[index(id)] = CoreStatus::removed;
        engine_->discard(id);
      }
    }
    std::erase_if(candidates_,
                  [&](ConstraintId id) { return status_[index(id)] != CoreStatus::candidate; });
  }

  const Formula& formula_;
  Control& control_;
  Buffer<CoreStatus> status_;
  Constraints candidates_;
  std::unique_ptr<Engine> engine_;
  Rotation rotation_;
};

}  // namespace

Core minimise(const Formula& formula, Control& control) {
  if (formula.first_false() != none<ConstraintId>) return {{formula.first_false()}, true};
  return Minimiser(formula, control).run();
}

}  // namespace tsat::runtime
