#include "runtime/explain/shortage.hpp"

#include "runtime/explain/witnesses.hpp"

namespace tsat::runtime {
namespace {

using Outcome = LinearEngine::Outcome;

std::size_t budget_for(const Formula& formula) { return 200'000'000 + 400 * formula.literals(); }

// Deletion, as in `minimise`. The relaxation's points are the witnesses, since its basis moves from
// one to the next in a few pivots where a search would start afresh.
class ShortageFinder {
 public:
  ShortageFinder(const Formula& formula, Control& control)
      : formula_(formula),
        control_(control),
        engine_(formula, control),
        status_(formula.constraints(), CoreStatus::candidate),
        budget_(10 * budget_for(formula)) {}

  bool find() {
    std::size_t budget = budget_ / 10;
    if (engine_.solve(budget) != Outcome::refuted) return false;
    adopt_certificate();
    return true;
  }

  void minimise() {
    Witnesses witnesses(formula_, engine_, status_, control_);
    try {
      for (std::size_t c = status_.size(); c-- > 0 && !is_of_cliques_ && budget_ > 0;) {
        control_.advance_to(status_.size() - c);
        if (status_[c] == CoreStatus::candidate) try_without(id_at<ConstraintId>(c), witnesses);
      }
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
      // The last certificate stands.
    }
  }

  std::optional<Shortage> result() && {
    auto sum = sum_of(engine_.relaxation(), certificate_);
    if (!sum) return std::nullopt;
    return Shortage{std::move(*sum), std::move(status_)};
  }

 private:
  void adopt_certificate() {
    certificate_ = engine_.certificate();
    const IdSet<ConstraintId> blamed(status_.size(), engine_.blamed());
    for (std::size_t c = 0; c < status_.size(); ++c) {
      if (blamed.contains(id_at<ConstraintId>(c))) continue;
      status_[c] = CoreStatus::removed;
      engine_.enable(id_at<ConstraintId>(c), false);
    }
    // Then there is a constraint for each pair, and model rotation is quicker.
    is_of_cliques_ = std::ranges::any_of(certificate_.rows, [&](const auto& row) {
      return engine_.relaxation().exclusions_of(row.first).size() > 10;
    });
  }

  void try_without(ConstraintId id, Witnesses& witnesses) {
    engine_.enable(id, false);
    const Outcome outcome = engine_.solve(budget_);
    if (outcome == Outcome::refuted) {
      adopt_certificate();
      return;
    }
    if (outcome == Outcome::open) dive_for_witness(witnesses);
    engine_.assume({});
    engine_.enable(id, true);
  }

  void dive_for_witness(Witnesses& witnesses) {
    constexpr std::size_t deepest = 64;
    for (std::vector<Literal> fixed;
         fixed.size() < deepest && !witnesses.offer(engine_.rounded_point());) {
      const auto fraction = engine_.likeliest_fraction();
      if (!fraction) return;
      fixed.push_back(*fraction);
      if (is_open_with(fixed)) continue;
      fixed.back() = ~*fraction;
      if (!is_open_with(fixed)) return;
    }
  }

  bool is_open_with(std::span<const Literal> fixed) {
    engine_.assume(fixed);
    return engine_.solve(budget_) == Outcome::open;
  }

  const Formula& formula_;
  Control& control_;
  LinearEngine engine_;
  Buffer<CoreStatus> status_;
  Certificate certificate_;
  std::size_t budget_;
  bool is_of_cliques_ = false;
};

std::optional<Shortage> search(const Formula& formula, Control& control, bool is_least) {
  try {
    ShortageFinder finder(formula, control);
    if (!finder.find()) return std::nullopt;
    if (is_least) finder.minimise();
    return std::move(finder).result();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

Constraints Shortage::constraints() const {
  Constraints cited;
  for (std::size_t c = 0; c < status.size(); ++c) {
    if (status[c] != CoreStatus::removed) cited.push_back(id_at<ConstraintId>(c));
  }
  return cited;
}

std::optional<Shortage> find_shortage(const Formula& formula, Control& control) {
  return search(formula, control, false);
}

std::optional<Shortage> least_shortage(const Formula& formula, Control& control) {
  return search(formula, control, true);
}

}  // namespace tsat::runtime
