#include "runtime/questions/repair.hpp"

#include "runtime/engine/decide.hpp"
#include "runtime/explain/rejections.hpp"
#include "runtime/goals/optimiser.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {
namespace {

class Repairer {
 public:
  Repairer(const Formula& formula, const RepairTask& task, Control& control)
      : whole_(formula),
        task_(task),
        control_(control),
        explainer_(formula, control),
        suspects_(Excerpter(formula).take(suspects())) {}

  RepairResult run() && {
    const Constraints fixed = choose([&](ConstraintId id) { return is_protected(id); });
    auto start = solve(fixed);
    if (!start) {
      result_.is_hopeless = true;
      if (task_.explain) result_.protected_conflict = explain(core_within(fixed));
      return std::move(result_);
    }
    try {
      result_.repair.is_complete = false;
      task_.fewest ? drop_fewest(fixed, *start) : drop_enough(std::move(*start));
      result_.repair.is_complete = true;
      solve_the_rest();
      if (task_.explain) explain_drops();
    } catch (const Stopped&) {
      if (dropped_.empty()) throw;
    }
    for (std::size_t d = result_.repair.drops.size(); d < dropped_.size(); ++d)
      result_.repair.drops.push_back({suspects_.original(dropped_[d])});
    return std::move(result_);
  }

 private:
  // Every conflict of a binary formula lies in a contradictory SCC, so the rest can be set aside.
  Constraints suspects() const {
    return whole_.wide_clauses() == 0 ? explainer_.contradictions().suspects(whole_)
                                      : all_constraints(whole_);
  }

  // From here on, ids are those of `suspects_`.

  bool is_protected(ConstraintId id) const {
    return task_.is_protected.contains(suspects_.original(id));
  }

  template <typename Wanted>
  Constraints choose(Wanted wanted) const {
    Constraints chosen = all_constraints(suspects_.formula);
    std::erase_if(chosen, [&](ConstraintId id) { return !wanted(id); });
    return chosen;
  }

  std::optional<Assignment> solve(const Constraints& chosen) {
    return decide(subformula(suspects_.formula, chosen), control_);
  }

  Constraints core_within(const Constraints& chosen, Search search = Search::shortest) {
    return runtime::core_within(suspects_.formula, chosen, search, control_);
  }

  Reason explain(Constraints core) {
    return explainer_.explain(suspects_.originals(std::move(core)));
  }

  void drop_enough(Assignment start) {
    Constraints first_core = core_within(all_constraints(suspects_.formula));
    if (const auto single = last_single_drop(first_core)) {
      dropped_ = {*single};
      only_core_ = std::move(first_core);
    } else {
      drop_greedily(std::move(start), std::ranges::max(first_core));
    }
  }

  // A wide formula is all suspect, and is taken as it is, so that the grids fit it.
  void drop_fewest(const Constraints& fixed, const Assignment& start) {
    const bool is_whole = whole_.wide_clauses() > 0;
    std::vector<SoftConstraint> soft;
    for (const ConstraintId id : choose([&](ConstraintId each) { return !is_protected(each); }))
      soft.push_back({id, 1});
    const Objective objective = weight_broken(is_whole ? whole_ : suspects_.formula, soft);
    const Grid bits{Variable{0}, 1, {{AxisId{0}, suspects_.variables.size()}}};
    const Standing standing =
        optimise(objective.gauges, objective,
                 is_whole ? decide(subformula(whole_, fixed), control_).value() : start,
                 is_whole ? task_.grids : std::span(&bits, 1), control_)
            .standing;
    dropped_ = objective.broken_in(standing.best);
    result_.repair.bound = static_cast<std::size_t>(std::max<Int128>(standing.bound, 1));
    if (is_whole && control_.should_stop()) result_.solution = standing.best;
  }

  // A constraint that is enough to drop lies in every core. So if leaving out a whole batch of
  // candidates does not help, none of them is, and the core that is left narrows the field.
  std::optional<ConstraintId> last_single_drop(Constraints candidates) {
    std::erase_if(candidates, [&](ConstraintId id) { return is_protected(id); });
    std::ranges::sort(candidates);
    for (std::size_t batch = 1; !candidates.empty();) {
      batch = std::min(batch, candidates.size());
      const IdSet<ConstraintId> left_out(suspects_.constraints.size(),
                                         std::span(candidates).last(batch));
      const Constraints others = choose([&](ConstraintId id) { return !left_out.contains(id); });
      if (solve(others)) {
        if (batch == 1) return candidates.back();
        batch /= 2;
        continue;
      }
      const IdSet<ConstraintId> core(suspects_.constraints.size(),
                                     core_within(others, Search::any));
      std::erase_if(candidates, [&](ConstraintId id) { return !core.contains(id); });
      batch *= 2;
    }
    return std::nullopt;
  }

  void drop_greedily(Assignment start, ConstraintId first_trouble) {
    // Often all is well up to the end of the first conflict, and one solve covers that stretch.
    ConstraintId from{0};
    if (auto ahead = solve(
            choose([&](ConstraintId id) { return id < first_trouble || is_protected(id); }))) {
      start = std::move(*ahead);
      from = first_trouble;
    }
    const Constraints waiting =
        choose([&](ConstraintId id) { return id >= from && !is_protected(id); });
    control_.enter(Phase::searching, suspects_.constraints.size());
    Walker walker(suspects_.formula, std::move(start), control_, waiting);
    for (const ConstraintId id : waiting) {
      control_.advance_to(index(id));
      if (!walker.admit(id)) dropped_.push_back(id);
    }
  }

  void solve_the_rest() {
    const IdSet<ConstraintId> dropped(whole_.constraints(), suspects_.originals(dropped_));
    result_.rest = whole_.without_constraints();
    for (const ConstraintId id : all_constraints(whole_))
      dropped.contains(id) ? result_.rest.end_constraint()
                           : result_.rest.copy_constraint(whole_, id);
    Control unlimited;  // for work that is linear
    if (!result_.solution)
      result_.solution = decide(result_.rest, whole_.is_binary() ? unlimited : control_);
  }

  void explain_drops() {
    control_.enter(Phase::explaining);
    std::vector<Drop>& drops = result_.repair.drops;
    if (only_core_) {
      drops.push_back({suspects_.original(dropped_.front()), explain(std::move(*only_core_))});
      return;
    }
    Rejections rejections(suspects_.formula, dropped_);
    for (const ConstraintId id : dropped_)
      drops.push_back({suspects_.original(id), explain(rejections.core_with(id, control_))});
  }

  const Formula& whole_;
  const RepairTask& task_;
  Control& control_;
  Explainer explainer_;
  Excerpt suspects_;
  Constraints dropped_;                   // so far
  std::optional<Constraints> only_core_;  // if one drop is enough
  RepairResult result_;
};

}  // namespace

RepairResult repair(const Formula& formula, const RepairTask& task, Control& control) {
  return Repairer(formula, task, control).run();
}

}  // namespace tsat::runtime
