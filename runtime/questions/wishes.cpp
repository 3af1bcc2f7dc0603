#include "runtime/questions/wishes.hpp"

#include "runtime/questions/tidy.hpp"

namespace tsat::runtime {
namespace {

// The same values, with room for the helpers of the wishes, and their definitions satisfied.
Assignment widened(const Assignment& values, const Formula& both, std::size_t known) {
  Assignment wider(both.variables(), values, known);
  if (both.definitions().empty() || index(both.definitions().back().first) < known) return wider;

  const Formula definitions = both.without_constraints();
  Propagator propagator(definitions);
  for (std::size_t v = 0; v < both.variables(); ++v) {
    const Literal literal = wider.literal(id_at<Variable>(v));
    const TrailIndex before = propagator.now();
    if (propagator.is_open(literal) && !propagator.assume(literal)) {
      propagator.backtrack(before);
      propagator.assume(~literal);
    }
    wider.make_true(propagator.is_true(literal) ? literal : ~literal);
  }
  return wider;
}

class Granter {
 public:
  Granter(const Formula& formula, const Assignment& solution, const Formula& wishes,
          Tidying tidying, Control& control)
      : both_(formula),
        tidying_(tidying),
        control_(control),
        fates_(wishes.constraints(), Fate::undecided) {
    both_.append(wishes);
    for (std::size_t w = 0; w < fates_.size(); ++w)
      ids_.push_back(id_at<ConstraintId>(formula.constraints() + w));
    best_ = widened(solution, both_, formula.variables());
  }

  Solution run() {
    constexpr std::size_t first_patience = 500;
    for (std::size_t conflicts = first_patience;
         std::ranges::count(fates_, Fate::undecided) > 0 && !control_.should_stop(); conflicts *= 4)
      run_round(conflicts);
    Solution solution{std::move(best_)};
    for (std::size_t w = 0; w < fates_.size(); ++w) {
      if (fates_[w] != Fate::granted)
        (fates_[w] == Fate::refused ? solution.refused : solution.undecided)
            .push_back(id_at<ConstraintId>(w));
    }
    return solution;
  }

 private:
  enum class Fate : std::uint8_t { undecided, granted, refused };

  // Goes through all the wishes, giving the engine so many conflicts for each.
  void run_round(std::size_t conflicts) {
    control_.enter(Phase::searching, fates_.size());
    Walker walker(both_, best_, control_, ids_);
    walker.limit_conflicts(conflicts);
    std::vector<Fate> fates(fates_.size(), Fate::undecided);
    try {
      bool refusals_stand = true;  // as long as all that was granted before them still is
      for (std::size_t w = 0; w < fates.size(); ++w) {
        control_.advance_to(w);
        fates[w] = refusals_stand && fates_[w] == Fate::refused ? Fate::refused
                                                                : try_wish(walker, ids_[w]);
        refusals_stand =
            refusals_stand && (fates_[w] != Fate::granted || fates[w] == Fate::granted);
      }
    } catch (const Stopped&) {
      if (!grants_more(fates)) return;
    }
    fates_ = std::move(fates);
    best_ = tidying_ == Tidying::tidy ? tidy(std::move(walker), control_) : walker.solution();
  }

  static Fate try_wish(Walker& walker, ConstraintId id) {
    try {
      return walker.admit(id) ? Fate::granted : Fate::refused;
    } catch (const GaveUp&) {
      return Fate::undecided;
    }
  }

  bool grants_more(std::span<const Fate> fates) const {
    const auto is_granted = [](Fate fate) { return fate == Fate::granted; };
    return std::ranges::lexicographical_compare(fates_, fates, {}, is_granted, is_granted);
  }

  Formula both_;
  Tidying tidying_;
  Control& control_;
  Constraints ids_;  // of the wishes in `both_`
  Assignment best_;
  std::vector<Fate> fates_;  // in `best_`
};

}  // namespace

Solution grant_wishes(const Formula& formula, const Assignment& solution, const Formula& wishes,
                      Tidying tidying, Control& control) {
  return Granter(formula, solution, wishes, tidying, control).run();
}

}  // namespace tsat::runtime
