// Large neighbourhood search.
#include "runtime/goals/linear_model.hpp"
#include "runtime/goals/neighbourhood_picker.hpp"

namespace tsat::runtime {
namespace {

// The clauses that have no helpers. Most of the others encode sums, which Cbc has as rows.
Formula plain_part(const Formula& formula) {
  Formula plain = formula.without_constraints();
  for (const ConstraintId id : all_constraints(formula)) {
    formula.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (!formula.is_helper(std::ranges::max(clause))) plain.add_clause(clause);
    });
  }
  plain.end_constraint();
  return plain;
}

class NeighbourhoodSearch final : public Strategy {
 public:
  NeighbourhoodSearch(const Problem& problem, Temper temper)
      : problem_(problem),
        model_(problem),
        dice_(index(temper) + 1),
        picker_(problem.grids, dice_),
        noise_(temper == Temper::restless ? 0.1 : 0) {
    for (const Objective::Term& term : problem.objective.terms)
      slack_ = std::max(slack_, scaled(magnitude(term.weight), 8 * noise_));
  }

  Int128 take_turn(Referee& referee, Effort& effort) override {
    if (model_.is_usable()) {
      wander(referee, effort);
      return no_bound;
    }
    const auto search = are_wide(problem_.costs) ? search_downwards : search_cores;
    while (!effort.is_over() && !referee.standing.is_settled()) {
      const Int128 before = referee.standing.cost;
      Effort step = effort.part(static_cast<std::size_t>(patience_));
      search(problem_, referee.consequences(picker_.kept_of(referee.standing.best)))
          ->take_turn(referee, step);
      end_step(step, referee.standing.cost < before, problem_.formula, effort);
    }
    return no_bound;
  }

 private:
  static constexpr double least_patience = 25'000;

  static Int128 scaled(Int128 weight, double factor) {
    return static_cast<Int128>(static_cast<double>(weight) * factor);
  }

  // Checking a solution takes a pass over all the clauses, so only the best of a turn is offered.
  void wander(Referee& referee, Effort& effort) {
    if (!propagator_) propagator_.emplace(plain_ = plain_part(problem_.formula)).assert_facts();
    Standing best = referee.standing;
    bool has_moved = false;
    while (!effort.is_over() && !best.is_settled() && model_.is_usable()) {
      if (!current_ || current_->cost >= best.cost + slack_) current_ = best;
      Effort step = effort.part(static_cast<std::size_t>(patience_));
      if (auto found =
              model_.explore(consequences_of(*propagator_, picker_.kept_of(current_->best)),
                             noisy_terms(), current_->best, step)) {
        current_->cost = problem_.costs.of(*found);
        current_->best = std::move(*found);
      }
      end_step(step, current_->cost < best.cost, plain_, effort);
      has_moved = has_moved || current_->cost <= best.cost;
      if (current_->cost <= best.cost) best = {current_->best, current_->cost, best.bound};
    }
    if (has_moved && !model_.submit(best.best, referee, effort)) current_.reset();
  }

  // Noise on the heavy costs outweighs the light ones, which would keep those from moving about.
  std::vector<Objective::Term> noisy_terms() {
    std::vector<Objective::Term> terms = problem_.objective.terms;
    for (Objective::Term& term : terms)
      term.weight += scaled(term.weight, noise_ * (2 * dice_.fraction() - 1));
    return terms;
  }

  void end_step(const Effort& step, bool has_gained, const Formula& propagated, Effort& effort) {
    effort.spend(50 + propagated.literals() / 100 + step.spent());
    picker_.learn(!step.is_over(), has_gained);
    patience_ =
        std::clamp(patience_ * (has_gained ? 0.95 : 1.01), least_patience, 100 * least_patience);
  }

  Problem problem_;
  LinearModel model_;
  Formula plain_;
  std::optional<Propagator> propagator_;  // of that
  Dice dice_;
  NeighbourhoodPicker picker_;
  double noise_;
  Int128 slack_ = 0;                  // how far it may stray above the best
  std::optional<Standing> current_;   // which nobody has checked
  double patience_ = least_patience;  // the work for one part, which grows while nothing is gained
};

}  // namespace

std::unique_ptr<Strategy> search_neighbourhoods(const Problem& problem, Temper temper) {
  return std::make_unique<NeighbourhoodSearch>(problem, temper);
}

}  // namespace tsat::runtime
