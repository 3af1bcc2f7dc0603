#include "runtime/goals/tournament.hpp"

#include "runtime/parallel.hpp"

namespace tsat::runtime {
namespace {

bool is_a_count(const Costs& costs) {
  return std::ranges::all_of(costs.summands, [&](const Staircase& summand) {
    return summand.back().height == costs.summands.front().front().height;
  });
}

/// A round has two turns. Both start from the same standing, and what they find is taken in a fixed
/// order, so it makes no difference whether they run side by side.
class Tournament {
 public:
  Tournament(const Problem& problem, const PartialAssignment& fixed, Standing& standing,
             Control& control)
      : problem_(problem), standing_(standing), control_(control) {
    // The likeliest to settle it comes first.
    const Costs open(problem.costs, fixed);
    const double usual = are_wide(open) ? 0.25 : 2;
    if (are_wide(open)) {
      enter(search_downwards(problem, fixed), 8);
      enter(search_linearly(problem, fixed), usual);
    } else {
      enter(search_cores(problem, fixed), is_a_count(open) ? 6 : 1);
      enter(search_linearly(problem, fixed), usual);
      if (!problem.formula.inequalities().empty()) std::swap(entrants_[0], entrants_[1]);
      constexpr std::size_t few = 100;
      if (open.summands.size() <= few) enter(search_downwards(problem, fixed), 0.5);
    }
    for (const Temper temper : {Temper::steady, Temper::restless})
      enter(search_neighbourhoods(problem, temper), usual);
  }

  void run() {
    constexpr std::size_t longest_turn = 200'000;
    for (std::size_t work = 10'000; !standing_.is_settled();
         work = std::min(work + work / 4, longest_turn)) {
      if (control_.standing)
        control_.standing(problem_.objective.value_at(standing_.cost),
                          problem_.objective.value_at(standing_.bound));
      if (control_.should_stop()) return;
      const Pairing pair = next_pair(work);
      play(pair,
           std::max({work, pair[0]->strategy->least_turn(), pair[1]->strategy->least_turn()}));
    }
  }

 private:
  struct Entrant {
    std::unique_ptr<Strategy> strategy;
    double share;     ///< of the work, unless it has been of use lately
    double debt = 0;  ///< the work that it has had, over its share at the time
    double use = 0;   ///< how much of the gap it has closed lately
  };
  using Pairing = std::array<Entrant*, 2>;

  void enter(std::unique_ptr<Strategy> strategy, double share) {
    entrants_.push_back({std::move(strategy), share});
  }

  Pairing next_pair(std::size_t work) {
    std::erase_if(entrants_,
                  [](const Entrant& each) { return each.strategy->least_turn() == SIZE_MAX; });
    std::vector<Entrant*> order;
    order.reserve(entrants_.size());
    for (Entrant& entrant : entrants_) order.push_back(&entrant);
    std::ranges::stable_sort(order, {}, [&](const Entrant* entrant) {
      const std::size_t extra = std::max(work, entrant->strategy->least_turn()) - work;
      return entrant->debt == 0 ? 0
                                : entrant->debt + static_cast<double>(extra) / entrant->share / 2;
    });
    return {std::min(order[0], order[1]), std::max(order[0], order[1])};
  }

  // If the first lane settles it, the second is not waited for.
  void play(const Pairing& pair, std::size_t work) {
    std::array<std::atomic<bool>, 2> is_moot{};
    std::array<std::size_t, 2> spent{};
    run_in_parallel(2, std::min(control_.threads, 2U), [&](std::size_t lane) {
      if (is_moot.at(lane)) return;
      Control control = control_;
      if (lane == 1) control.progress = nullptr;
      Effort effort(work, control, is_moot.at(lane));
      try {
        take_turn(*pair.at(lane)->strategy, referee(lane), effort);
      } catch (...) {
        is_moot[1 - lane] = true;
        throw;
      }
      spent.at(lane) = std::max(work, effort.spent());
      if (lane == 0 && referee(0).standing.is_settled()) is_moot[1] = true;
    });
    if (is_moot[1]) {
      standing_ = referee(0).standing;
      return;
    }
    for (std::size_t lane = 0; lane < 2; ++lane)
      charge(*pair.at(lane), referee(lane).standing, spent.at(lane));
    merge(referee(0), referee(1).standing);
  }

  Referee& referee(std::size_t lane) {
    std::optional<Referee>& own = referees_.at(lane);
    return own ? *own : own.emplace(problem_.formula, problem_.objective);
  }

  void take_turn(Strategy& strategy, Referee& referee, Effort& effort) const {
    referee.standing = standing_;
    try {
      const Int128 bound = strategy.take_turn(referee, effort);
      referee.standing.bound = std::min(std::max(bound, standing_.bound), referee.standing.cost);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // The referee has what was found.
    }
  }

  void charge(Entrant& entrant, const Standing& after, std::size_t work) const {
    const auto gap = static_cast<double>(standing_.cost - standing_.bound);
    entrant.use = entrant.use / 2 + 1 - static_cast<double>(after.cost - after.bound) / gap;
    entrant.debt +=
        static_cast<double>(work) / entrant.share / (1 + std::min(3.0, 100 * entrant.use));
  }

  void merge(Referee& referee, const Standing& other) {
    // Two gains in different places often hold together.
    const bool have_both_gained = std::max(referee.standing.cost, other.cost) < standing_.cost;
    Assignment both = referee.standing.best;
    const auto words = both.true_variables().words();
    for (std::size_t w = 0; w < words.size(); ++w) {
      const std::uint64_t theirs = other.best.true_variables().words()[w];
      const std::uint64_t changed = standing_.best.true_variables().words()[w] ^ theirs;
      words[w] = (words[w] & ~changed) | (theirs & changed);
    }
    const Int128 bound = std::max(referee.standing.bound, other.bound);
    if (other.cost <= referee.standing.cost) referee.standing = other;
    if (have_both_gained) referee.offer(std::move(both));
    standing_ = referee.standing;
    standing_.bound = std::min(bound, standing_.cost);
  }

  const Problem& problem_;
  Standing& standing_;
  Control& control_;
  std::vector<Entrant> entrants_;
  std::array<std::optional<Referee>, 2> referees_;  // by lane
};

}  // namespace

void hold_tournament(const Problem& problem, const PartialAssignment& fixed, Standing& standing,
                     Control& control) {
  Tournament(problem, fixed, standing, control).run();
}

}  // namespace tsat::runtime
