#include "runtime/explain/minimise.hpp"

#include "runtime/dive.hpp"
#include "runtime/engine/engine.hpp"
#include "runtime/excerpt.hpp"
#include "runtime/graph/census.hpp"
#include "runtime/graph/chains.hpp"
#include "runtime/linear/linear_engine.hpp"

namespace tsat::runtime {
namespace {

// Deletion: try to do without each constraint in turn. A failed solve drops all that it did not
// blame, and a solution goes to model rotation, so most constraints never need a solve.
class Minimiser {
 public:
  Minimiser(const Formula& formula, Control& control, Buffer<CoreStatus> known)
      : formula_(formula),
        control_(control),
        is_shortage_(!known.empty()),
        status_(std::move(known)),
        engine_(make_engine(formula, control)),
        rotation_(formula, status_, control) {
    if (is_shortage_) rotation_.allow_detours();
    status_.resize(formula.constraints(), CoreStatus::candidate);
    for (const ConstraintId id : all_constraints(formula)) {
      if (status_[index(id)] == CoreStatus::candidate) candidates_.push_back(id);
      if (status_[index(id)] == CoreStatus::necessary) engine_->require(id);
    }
  }

  Core run() {
    const std::size_t budget = 2'000'000'000 + 64 * formula_.literals();
    try {
      while (!candidates_.empty() && engine_->work() + rotation_.work() + other_work_ < budget) {
        control_.advance_to(status_.size() - candidates_.size());
        control_.check();
        settle_last();
      }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // What is left is still a core.
    } catch (const GaveUp&) {  // NOLINT(bugprone-empty-catch)
    }
    Core core{.constraints = {}, .minimal = true};
    for (std::size_t c = 0; c < status_.size(); ++c) {
      if (status_[c] != CoreStatus::removed) core.constraints.push_back(id_at<ConstraintId>(c));
      if (status_[c] == CoreStatus::candidate) core.minimal = false;
    }
    return core;
  }

 private:
  void enable_all_but(ConstraintId candidate, auto& reasoner) const {
    for (const ConstraintId id : all_constraints(formula_))
      reasoner.enable(id, id != candidate && status_[index(id)] != CoreStatus::removed);
  }

  // What is left of a shortage is tight, and may be very hard to search.
  std::optional<Assignment> solve_without(ConstraintId candidate,
                                          std::span<const ConstraintId> others) {
    if (auto solution = dive_without(candidate)) return solution;
    if (!is_shortage_) return engine_->solve(others, {});
    if (const std::vector<Literal> guess = guess_without(candidate); !guess.empty()) {
      if (auto solution = engine_->solve(others, guess)) return solution;
    }
    engine_->limit_conflicts(50'000);
    return engine_->solve(others, {});
  }

  // A search has each constraint on trial in what it learns, which is quadratic on a long chain.
  // A dive mostly does there.
  std::optional<Assignment> dive_without(ConstraintId candidate) {
    constexpr std::size_t patience = 2;
    if (formula_.is_binary() || is_shortage_ || failed_dives_ > patience) return std::nullopt;
    if (!propagator_) propagator_.emplace(formula_);
    propagator_->backtrack(TrailIndex{0});
    enable_all_but(candidate, *propagator_);
    other_work_ += formula_.literals();
    if (propagator_->assert_facts() && dive(*propagator_, formula_.variables(), control_))
      return assignment_of(*propagator_).values();
    ++failed_dives_;
    return std::nullopt;
  }

  // Any solution breaks the candidate. If that is one pair, the relaxation mostly finds the rest.
  std::vector<Literal> guess_without(ConstraintId candidate) {
    const auto pairs = formula_.pairs(candidate);
    if (pairs.size() != 1) return {};
    if (!linear_) linear_.emplace(formula_, control_);
    enable_all_but(candidate, *linear_);
    linear_->assume(std::array{~pairs[0].first, ~pairs[0].second});
    const std::size_t allowed = 10'000'000 + 100 * formula_.literals();
    std::size_t budget = allowed;
    const LinearEngine::Outcome outcome = linear_->solve(budget);
    other_work_ += allowed - budget + 16 * formula_.literals();
    return outcome == LinearEngine::Outcome::open ? linear_->guess() : std::vector<Literal>();
  }

  void settle_last() {
    const ConstraintId candidate = candidates_.back();
    const auto others = std::span(candidates_).first(candidates_.size() - 1);
    if (auto solution = solve_without(candidate, others)) {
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
  bool is_shortage_;
  Buffer<CoreStatus> status_;
  Constraints candidates_;
  std::unique_ptr<Engine> engine_;
  Rotation rotation_;
  std::optional<LinearEngine> linear_;
  std::optional<Propagator> propagator_;
  std::size_t failed_dives_ = 0;
  std::size_t other_work_ = 0;
};

// A chain of implications is needed whole or not at all. So a long core of single pairs is minimal
// if it is still minimal once its chains are contracted.
bool is_minimal_when_contracted(const Formula& formula, Control& control) {
  constexpr std::size_t long_core = 1000;
  if (formula.constraints() < long_core || !formula.has_one_pair_each()) return false;
  const auto pairs = formula.pairs();
  Chains chains(Census(pairs, formula.variables(), control), formula.variables());
  const Buffer<Pair> rest = chains.contract(pairs);
  bool has_closed_chain = false;
  chains.unwind(
      [&](Variable link, Literal a, Literal /*b*/) { has_closed_chain |= a == ~Literal(link); });
  if (has_closed_chain || rest.size() > pairs.size() / 4) return false;

  Formula contracted = formula.without_constraints();
  std::ranges::copy(rest, contracted.room_for_pairs(rest.size()).begin());
  contracted.keep_pairs(rest.size());
  const Excerpt small = Excerpter(contracted).take(all_constraints(contracted));
  const Core core = Minimiser(small.formula, control, {}).run();
  return core.minimal && core.constraints.size() == rest.size();
}

}  // namespace

Core minimise(const Formula& formula, Control& control, Buffer<CoreStatus> known) {
  if (formula.first_false() != none<ConstraintId>) return {{formula.first_false()}, true};
  if (is_minimal_when_contracted(formula, control)) return {all_constraints(formula), true};
  return Minimiser(formula, control, std::move(known)).run();
}

}  // namespace tsat::runtime
