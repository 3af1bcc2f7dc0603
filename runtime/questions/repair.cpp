#include "runtime/questions/repair.hpp"

#include "runtime/engine/decide.hpp"
#include "runtime/explain/refuter.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {
namespace {

class Repairer {
 public:
  Repairer(const Formula& formula, const IdSet<ConstraintId>& is_protected, Control& control)
      : whole_(formula),
        is_protected_(is_protected),
        control_(control),
        explainer_(formula, control),
        suspects_(Excerpter(formula).take(suspects())) {}

  Repair run() {
    Repair repair;
    const Constraints fixed = choose([&](ConstraintId id) { return is_protected(id); });
    auto start = solve(fixed);
    if (!start) {
      repair.protected_conflict = explain(core_within(fixed));
      return repair;
    }
    const Constraints first_core = core_within(all_constraints(suspects_.formula));
    if (const auto single = last_single_drop(first_core)) {
      repair.drops.push_back({suspects_.original(*single), explain(first_core)});
    } else {
      repair.drops = explain_drops(drop_greedily(std::move(*start), std::ranges::max(first_core)));
    }

    IdSet<ConstraintId> dropped(whole_.constraints());
    for (const Drop& drop : repair.drops) dropped.insert(drop.constraint);
    Constraints kept = all_constraints(whole_);
    std::erase_if(kept, [&](ConstraintId id) { return dropped.contains(id); });
    repair.rest = subformula(whole_, kept);
    return repair;
  }

 private:
  // Every conflict of a binary formula lies in a contradictory SCC, so the rest can be set aside.
  Constraints suspects() const {
    return whole_.wide_clauses() == 0 ? explainer_.contradictions().suspects(whole_)
                                      : all_constraints(whole_);
  }

  // From here on, ids are those of `suspects_`.

  bool is_protected(ConstraintId id) const {
    return is_protected_.contains(suspects_.original(id));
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
    const Formula part = subformula(suspects_.formula, chosen);
    Constraints core = Explainer(part, control_).find_core(search);
    for (ConstraintId& id : core) id = chosen[index(id)];
    return core;
  }

  Reason explain(Constraints core) {
    return explainer_.explain(suspects_.originals(std::move(core)));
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

  Constraints drop_greedily(Assignment start, ConstraintId first_trouble) {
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
    Constraints dropped;
    for (const ConstraintId id : waiting) {
      control_.advance_to(index(id));
      if (!walker.admit(id)) dropped.push_back(id);
    }
    return dropped;
  }

  std::vector<Drop> explain_drops(const Constraints& dropped) {
    control_.enter(Phase::explaining);
    Refuter refuter(suspects_.formula);
    Propagator& propagator = refuter.propagator();
    for (const ConstraintId id : dropped) propagator.enable(id, false);
    std::vector<std::optional<Constraints>> cores(dropped.size());
    const auto search = [&](auto find_core) {
      for (std::size_t d = 0; d < dropped.size(); ++d) {
        if (cores[d]) continue;
        control_.check();
        propagator.enable(dropped[d], true);
        cores[d] = find_core(dropped[d]);
        propagator.enable(dropped[d], false);
      }
    };
    // From the cheapest way to the one that always works.
    search([&](ConstraintId id) { return core_near(refuter, id); });
    propagator.assert_facts();
    search([&](ConstraintId id) { return refuter.against_facts(id); });
    search([&](ConstraintId /*id*/) {
      return core_within(choose([&](ConstraintId other) { return propagator.is_enabled(other); }));
    });

    std::vector<Drop> drops;
    drops.reserve(dropped.size());
    for (std::size_t d = 0; d < dropped.size(); ++d)
      drops.push_back({suspects_.original(dropped[d]), explain(std::move(*cores[d]))});
    return drops;
  }

  // The kept constraints can hold, so a contradictory cycle must pass through the dropped one.
  std::optional<Constraints> core_near(Refuter& refuter, ConstraintId id) const {
    std::optional<Constraints> core;
    suspects_.formula.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (clause.empty()) core = Constraints{id};
    });
    for (const Pair pair : suspects_.formula.pairs(id)) {
      if (!core) core = refuter.through(pair.first);
    }
    return core;
  }

  const Formula& whole_;
  const IdSet<ConstraintId>& is_protected_;
  Control& control_;
  Explainer explainer_;
  Excerpt suspects_;
};

}  // namespace

Repair repair(const Formula& formula, const IdSet<ConstraintId>& is_protected, Control& control) {
  return Repairer(formula, is_protected, control).run();
}

}  // namespace tsat::runtime
