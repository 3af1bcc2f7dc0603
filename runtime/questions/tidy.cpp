#include "runtime/questions/tidy.hpp"

#include "runtime/graph/tidy_guesses.hpp"

namespace tsat::runtime {
namespace {

using Outcome = Walker::Outcome;

/// Starts from all false, and while a clause is broken turns on the first of its variables that a
/// solution can have. The walker's solution shows that no choice leads to a dead end.
class Growth {
 public:
  explicit Growth(Walker& walker)
      : walker_(walker),
        propagator_(walker.propagator()),
        formula_(propagator_.formula()),
        work_limit_(propagator_.work() + 100'000 + formula_.literals()),
        conditions_left_(formula_.wide_clauses()) {}

  /// Leaves the walker at the new solution, and says whether there was any choice to make.
  bool run() {
    const TrailIndex start = propagator_.now();
    for (std::size_t w = 0; w < conditions_left_.size(); ++w) {
      const auto id = id_at<WideId>(w);
      conditions_left_[w] = static_cast<std::uint32_t>(
          std::ranges::count_if(formula_.clause(id), &Literal::negative));
      if (conditions_left_[w] == 0) demands_.push_back(id);
    }
    formula_.for_each_pair([&](Pair pair, ConstraintId id) {
      if (!pair.first.negative() && !pair.second.negative() && propagator_.is_enabled(id))
        satisfy(std::array{pair.first, pair.second});
    });
    satisfy_wide_clauses();

    Assignment grown(formula_.variables());
    for (const Deduction& deduction : propagator_.since(TrailIndex{0}))
      grown.make_true(deduction.literal);
    walker_.jump(start, std::move(grown));
    return has_chosen_;
  }

 private:
  void satisfy_wide_clauses() {
    std::size_t seen = 0;
    for (std::size_t next = 0;; ++next) {
      for (; seen < index(propagator_.now()); ++seen)
        note(propagator_.at(id_at<TrailIndex>(seen)).literal);
      if (next == demands_.size()) return;
      if (propagator_.is_enabled(formula_.owner(demands_[next])))
        satisfy(formula_.clause(demands_[next]));
    }
  }

  void note(Literal literal) {
    if (literal.negative()) return;
    for (const WideId id : propagator_.clauses().shortened_by(literal)) {
      if (--conditions_left_[index(id)] == 0) demands_.push_back(id);
    }
  }

  void satisfy(std::span<const Literal> clause) {
    if (std::ranges::any_of(clause, [&](Literal literal) { return propagator_.is_true(literal); }))
      return;
    const Literal choice = *std::ranges::find_if(clause, [&](Literal literal) {
      // Once the budget is spent, short moves keep the whole linear.
      constexpr std::size_t short_move = 8;
      const std::size_t limit =
          std::max(short_move, (work_limit_ - std::min(work_limit_, propagator_.work())) / 16);
      return walker_.solution().holds(literal) ||
             (propagator_.is_open(literal) &&
              walker_.reach_nearby(literal, limit) == Outcome::moved);
    });
    walker_.settle(choice);
    has_chosen_ = true;
  }

  Walker& walker_;
  const Propagator& propagator_;
  const Formula& formula_;
  std::size_t work_limit_;
  Buffer<std::uint32_t>
      conditions_left_;     // for each wide clause, its negated variables that are off
  Buffer<WideId> demands_;  // the wide clauses with none left
  bool has_chosen_ = false;
};

/// Turns off what can go, the later variables first, with all that needs it. It turns nothing on.
class Pruning {
 public:
  Pruning(Walker& walker, Control& control)
      : walker_(walker), formula_(walker.propagator().formula()), control_(control) {}

  void run() {
    walker_.settle_all_off();
    control_.check();
    for (std::size_t v = formula_.user_variables(); v-- > 0;) try_without(id_at<Variable>(v));
    while (std::erase_if(doubtful_, [&](Variable variable) { return can_go_alone(variable); }) >
           0) {
    }
  }

 private:
  void try_without(Variable variable) {
    if (formula_.is_helper(Literal(variable)) || walker_.is_settled(variable)) return;
    switch (walker_.reach_nearby(~Literal(variable), Walker::unlimited)) {
      case Outcome::moved: settle_moved(); break;
      case Outcome::impossible: walker_.settle(Literal(variable)); break;
      case Outcome::too_far:
      case Outcome::unknown: doubtful_.push_back(variable); break;
    }
  }

  bool can_go_alone(Variable variable) {
    control_.check();
    if (walker_.is_settled(variable) || !walker_.reach_alone(~Literal(variable))) return false;
    settle_moved();
    return true;
  }

  void settle_moved() {
    for (const Literal literal : walker_.moved()) {
      if (!formula_.is_helper(literal)) walker_.settle(literal);
    }
  }

  Walker& walker_;
  const Formula& formula_;
  Control& control_;
  std::vector<Variable> doubtful_;  // a guess went wrong when they were tried
};

// A binary formula may still have an empty clause.
bool has_only_pairs(const Formula& formula) { return formula.wide_clauses() == 0; }

}  // namespace

Assignment tidy(Walker&& walker, Control& control) {
  try {
    control.check();
    if (Growth(walker).run()) Pruning(walker, control).run();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // The walker is always at a solution.
  }
  return walker.solution();
}

Assignment tidy(const Formula& formula, Assignment solution, Control& control) {
  try {
    control.check();
    if (auto guessed = has_only_pairs(formula) ? guess_tidily(formula, control) : std::nullopt)
      return std::move(*guessed);
  } catch (const Stopped&) {
    return solution;
  }
  return tidy(Walker(formula, std::move(solution), control), control);
}

Verdict find_tidy_verdict(const Formula& formula, Control& control, const ProofSink& proof) {
  std::optional<Kernel> kernel;
  if (has_only_pairs(formula)) kernel.emplace(formula, control);
  // Solving a kernel that is barely smaller would walk much the same graph as tidying does.
  const bool guesses_first =
      kernel && !kernel->is_refuted() && kernel->pairs().size() > formula.clauses() / 2;
  if (auto guessed = guesses_first ? guess_tidily(formula, control) : std::nullopt)
    return {std::move(guessed)};

  Verdict verdict = find_verdict(formula, control, proof, Counting::on, std::move(kernel));
  if (std::optional<Assignment>& solution = verdict.solution) {
    solution = guesses_first ? tidy(Walker(formula, std::move(*solution), control), control)
                             : tidy(formula, std::move(*solution), control);
  }
  return verdict;
}

}  // namespace tsat::runtime
