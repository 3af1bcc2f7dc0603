#include "runtime/goals/obstacles.hpp"

#include "runtime/explain/explainer.hpp"
#include "runtime/explain/rejections.hpp"

namespace tsat::runtime {
namespace {

/// A control that also says stop once it has been asked so many times. All long work asks at a
/// steady rate in its own steps, so this bounds it in the same way on every run.
class Ration {
 public:
  explicit Ration(Control& outer) {
    control_.stop = &is_spent_;
    control_.progress = [this, &outer](Phase /*phase*/, std::size_t /*done*/,
                                       std::size_t /*total*/) {
      is_spent_ = ++asked_ > limit_ || outer.should_stop();
    };
  }

  Control& allow(std::size_t more) {
    limit_ = asked_ + more;
    is_spent_ = false;
    return control_;
  }
  std::size_t asked() const { return asked_; }

 private:
  Control control_;
  std::atomic<bool> is_spent_ = false;
  std::size_t asked_ = 0;
  std::size_t limit_ = SIZE_MAX;
};

}  // namespace

void Ranking::add_wishes(const Formula& wishes, std::span<const ConstraintId> ids) {
  all_.append(wishes);
  for (const ConstraintId id : ids) goals_.push_back({true, index(id)});
}

void Ranking::add_objective(Formula gauges, const Formula& cap) {
  gauges.append(cap);
  Formula whole = gauges.without_constraints();
  for (const ConstraintId id : all_constraints(gauges)) {
    gauges.for_each_clause(id, [&](std::span<const Literal> clause) { whole.add_clause(clause); });
    whole.inequalities().copy(gauges.inequalities(), id, ConstraintId{0});
  }
  whole.end_constraint();
  all_.widen_to(whole.user_variables());
  all_.append(whole);
  goals_.push_back({false, objectives_++});
}

Obstacle Ranking::obstacle_in(std::span<const ConstraintId> core, ConstraintId refused) const {
  Obstacle obstacle;
  for (const ConstraintId id : core) {
    if (index(id) < first_goal_) {
      obstacle.constraints.push_back(id);
    } else if (const Goal goal = goals_[index(id) - first_goal_]; !goal.is_wish) {
      obstacle.objectives.push_back(goal.number);
    } else if (id != refused) {
      obstacle.wishes.push_back(id_at<ConstraintId>(goal.number));
    }
  }
  return obstacle;
}

void Ranking::find_obstacles(Solution& solution, Control& control) const {
  constexpr std::size_t checks_for_one = 20'000;
  constexpr std::size_t work_per_check = 1000;
  constexpr std::size_t work_per_citation = 200;
  const std::size_t budget = 100'000'000 + 10 * all_.literals();
  control.enter(Phase::explaining);
  Ration ration(control);
  Control& rationed = ration.allow(SIZE_MAX / 2);
  const Constraints all = all_constraints(all_);
  const auto ranked = std::span(all).subspan(first_goal_);
  Rejections rejections(all_, ranked);
  Explainer explainer(all_, rationed);
  std::size_t cited = 0;
  for (const ConstraintId id : ranked) {
    const Goal goal = goals_[index(id) - first_goal_];
    const auto wish = id_at<ConstraintId>(goal.number);
    if (!goal.is_wish || !std::ranges::binary_search(solution.refused, wish)) {
      rejections.admit(id);
      continue;
    }
    control.check();
    if (rejections.work() + work_per_check * ration.asked() + work_per_citation * cited > budget)
      return;
    try {
      const Reason reason =
          explainer.shrink(rejections.core_with(id, ration.allow(checks_for_one)));
      cited += reason.constraints.size();
      (solution.obstacles[wish] = obstacle_in(reason.constraints, id)).is_minimal =
          reason.is_minimal;
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // The next may be easier.
    }
  }
}

}  // namespace tsat::runtime
