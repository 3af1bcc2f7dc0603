// The OLL algorithm of Andres, Kaufmann, Matheis and Schaub, as Morgado, Dodaro and Marques-Silva
// brought it to MaxSAT. It supposes that no cost is paid. One of each core that refutes this must
// be, which raises the bound, and paying for more than one of them becomes a new cost.
#include <deque>

#include "runtime/encoding/sorting_network.hpp"
#include "runtime/goals/residual.hpp"
#include "runtime/goals/strategies.hpp"

namespace tsat::runtime {
namespace {

using Outcome = Residual::Outcome;

class CoreSearch final : public Strategy {
 public:
  CoreSearch(const Problem& problem, PartialAssignment fixed)
      : formula_(problem.formula), fixed_(std::move(fixed)) {
    Costs costs(problem.costs, fixed_);
    bound_ = costs.least;
    for (Staircase& stairs : costs.summands) {
      tallies_.push_back({.stairs = std::move(stairs)});
      add_cost(tallies_.back());
    }
    threshold_ = heaviest_below(-no_bound);
  }

  Int128 take_turn(Referee& referee, Effort& effort) override {
    if (!residual_) residual_.emplace(formula_, fixed_, Residual::Restarts::usual, effort);
    while (bound_ < referee.standing.cost && !effort.is_over()) {
      choose_avoided(effort);
      const Outcome outcome = residual_->solve(avoided_, effort);
      if (outcome == Outcome::unsatisfiable) pay_for(shrunk(blamed(avoided_), effort));
      if (outcome != Outcome::satisfiable) continue;
      if (!is_whole_) {
        start_ = window_.back() + 1;
        continue;
      }
      referee.offer(residual_->solution());
      effort.spend(formula_.literals() / 300);
      go_deeper(referee.standing.cost, effort);
    }
    return bound_;
  }

 private:
  /// A summand, or a count of a core's members. Only its lowest stair that may be avoided is a
  /// cost.
  struct Tally {
    Staircase stairs{};
    std::size_t next = 0;
    Literals members{};  ///< of a count, whose stairs are made as they are needed
    Int128 weight = 0;   ///< of each member past the first
  };
  struct Cost {
    Literal literal;
    Int128 weight;
    Tally* tally;  ///< null once the next stair has been asked for
  };

  void add_cost(Tally& tally) {
    if (tally.next == tally.stairs.size()) return;
    const Int128 below = tally.next == 0 ? 0 : tally.stairs[tally.next - 1].height;
    const Stair& stair = tally.stairs[tally.next++];
    costs_.push_back({stair.literal, stair.height - below, &tally});
  }

  void count_further(Tally& tally, Effort& effort) {
    if (tally.next < tally.stairs.size() || tally.next + 1 >= tally.members.size()) return;
    residual_->add(effort, [&](ClauseWriter& writer) {
      const Literals more_than = SortingNetwork(writer, SortingNetwork::Half::inputs_force_outputs)
                                     .sort(tally.members, 2 * tally.next + 4);
      for (std::size_t paid = tally.next + 1; paid < more_than.size(); ++paid)
        tally.stairs.push_back({tally.weight * paid, more_than[paid]});
    });
  }

  Int128 heaviest_below(Int128 limit) const {
    Int128 heaviest = 0;
    for (const Cost& cost : costs_) {
      if (cost.weight < limit) heaviest = std::max(heaviest, cost.weight);
    }
    return heaviest - heaviest / 2;
  }

  // Each call of the solver costs its assumptions, so where those are many, a window moves along
  // them first and takes the cores that lie close together.
  void choose_avoided(Effort& effort) {
    const auto choose = [&](std::size_t from, std::size_t most) {
      avoided_.clear();
      window_.clear();
      for (std::size_t c = from; c < costs_.size() && avoided_.size() < most; ++c) {
        if (costs_[c].weight == 0 || costs_[c].weight < threshold_) continue;
        avoided_.push_back(costs_[c].literal);
        window_.push_back(c);
      }
      effort.spend(costs_.size() / 2000);
    };
    choose(start_, most_in_window);
    is_whole_ = costs_.size() < 8 * most_in_window || avoided_.size() < most_in_window;
    if (is_whole_) choose(0, SIZE_MAX);
  }

  Literals blamed(std::span<const Literal> avoided) {
    Literals core;
    for (const Literal literal : avoided) {
      if (residual_->blames(literal)) core.push_back(literal);
    }
    return core;
  }

  // The order stays as it was.
  Literals shrunk(Literals core, Effort& effort) {
    constexpr std::size_t patience = 200;  // in conflicts
    Effort part = effort.part(std::max<std::size_t>(effort.allowed() / 8, 2000));
    for (std::size_t untried = core.size(); untried > 0 && core.size() > 1 && !part.is_over();) {
      Literals others = core;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(--untried));
      if (residual_->solve(others, part, patience) != Outcome::unsatisfiable) continue;
      core = blamed(others);
      untried = blamed(std::span(others).first(untried)).size();
    }
    effort.spend(part.spent());
    return core;
  }

  void pay_for(Literals core) {
    if (core.empty()) {
      bound_ = -no_bound;
      return;
    }
    std::vector<Cost*> members;
    for (std::size_t i = 0; members.size() < core.size(); ++i) {
      if (avoided_[i] == core[members.size()]) members.push_back(&costs_[window_[i]]);
    }
    const Int128 weight = (*std::ranges::min_element(members, {}, &Cost::weight))->weight;
    bound_ += weight;
    for (Cost* const cost : members) {
      cost->weight -= weight;
      if (cost->tally != nullptr) waiting_.push_back(std::exchange(cost->tally, nullptr));
    }
    if (core.size() == 1) {
      residual_->add_fact(core.front());
    } else {
      tallies_.push_back({.members = std::move(core), .weight = weight});
      waiting_.push_back(&tallies_.back());
    }
  }

  // New costs wait until the old ones give no more cores, which keeps the cores small.
  void go_deeper(Int128 best, Effort& effort) {
    if (waiting_.empty()) threshold_ = heaviest_below(threshold_);
    for (Tally* const tally : std::exchange(waiting_, {})) {
      count_further(*tally, effort);
      add_cost(*tally);
    }
    for (Cost& cost : costs_) {
      if (cost.weight > 0 && bound_ + cost.weight > best) {
        residual_->add_fact(~cost.literal);
        cost.weight = 0;
      }
    }
    std::erase_if(costs_, [](const Cost& cost) { return cost.weight == 0; });
    start_ = 0;
  }

  static constexpr std::size_t most_in_window = 256;

  const Formula& formula_;
  PartialAssignment fixed_;
  std::optional<Residual> residual_;
  std::deque<Tally> tallies_;
  std::vector<Cost> costs_;
  std::vector<Tally*> waiting_;  // to give their next stair
  Int128 bound_;
  Int128 threshold_;  // lighter costs are left for later
  Literals avoided_;
  std::vector<std::size_t> window_;  // the place in `costs_` of each that is avoided
  std::size_t start_ = 0;            // of the window
  bool is_whole_ = true;
};

}  // namespace

std::unique_ptr<Strategy> search_cores(const Problem& problem, PartialAssignment fixed) {
  return std::make_unique<CoreSearch>(problem, std::move(fixed));
}

}  // namespace tsat::runtime
