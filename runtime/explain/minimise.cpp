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
        standing_(formula.constraints(), Standing::unknown),
        unknown_(all_constraints(formula)),
        engine_(make_engine(formula, control)),
        rotation_(formula, standing_, control) {}

  Core run() {
    const std::size_t budget = 2'000'000'000 + 64 * formula_.literals();
    try {
      while (!unknown_.empty() && engine_->work() + rotation_.work() < budget) {
        control_.advance_to(standing_.size() - unknown_.size());
        control_.check();
        settle_last();
      }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // What is left is still a core.
    }
    Core core{.constraints = {}, .minimal = true};
    for (std::size_t c = 0; c < standing_.size(); ++c) {
      if (standing_[c] != Standing::dropped) core.constraints.push_back(id_at<ConstraintId>(c));
      if (standing_[c] == Standing::unknown) core.minimal = false;
    }
    return core;
  }

 private:
  void settle_last() {
    const ConstraintId candidate = unknown_.back();
    const auto others = std::span(unknown_).first(unknown_.size() - 1);
    if (auto solution = engine_->solve(others, {})) {
      standing_[index(candidate)] = Standing::needed;
      engine_->require(candidate);
      for (const ConstraintId id : rotation_.run(std::move(*solution), candidate))
        engine_->require(id);
    } else {
      const IdSet<ConstraintId> blamed(standing_.size(), engine_->blamed(others));
      for (const ConstraintId id : unknown_) {
        if (blamed.contains(id)) continue;
        standing_[index(id)] = Standing::dropped;
        engine_->discard(id);
      }
    }
    std::erase_if(unknown_,
                  [&](ConstraintId id) { return standing_[index(id)] != Standing::unknown; });
  }

  const Formula& formula_;
  Control& control_;
  Buffer<Standing> standing_;
  Constraints unknown_;
  std::unique_ptr<Engine> engine_;
  Rotation rotation_;
};

}  // namespace

Core minimise(const Formula& formula, Control& control) {
  if (formula.first_false() != none<ConstraintId>) return {{formula.first_false()}, true};
  return Minimiser(formula, control).run();
}

}  // namespace tsat::runtime
