#include "runtime/goals/residual.hpp"
#include "runtime/goals/strategies.hpp"

namespace tsat::runtime {
namespace {

using Outcome = Residual::Outcome;

class Descent final : public Strategy {
 public:
  Descent(const Problem& problem, PartialAssignment fixed)
      : formula_(problem.formula),
        fixed_(std::move(fixed)),
        costs_(problem.costs, fixed_),
        bound_(costs_.least) {}

  Int128 take_turn(Referee& referee, Effort& effort) override {
    const Standing& standing = referee.standing;
    bound_ = std::max(bound_, standing.bound);
    while (bound_ < standing.cost && !effort.is_over()) {
      aim_at(std::max(bound_, standing.cost - stride_), standing, effort);
      const Outcome outcome = residual_->solve({&excuse_, 1}, effort);
      if (outcome == Outcome::satisfiable) {
        referee.offer(residual_->solution());
        effort.spend(formula_.literals() / 300);
        stride_ = std::clamp<Int128>((standing.cost - bound_) / 8, 1, 4 * stride_);
      } else {
        if (outcome == Outcome::unsatisfiable) bound_ = target_ + 1;
        stride_ = std::max<Int128>(1, stride_ / 4);
      }
    }
    return bound_;
  }

 private:
  void aim_at(Int128 target, const Standing& standing, Effort& effort) {
    if (residual_ && target == target_) return;
    // Each target leaves its encoding behind.
    if (residual_ && residual_->added_literals() < 1'000'000 + 2 * formula_.literals()) {
      if (!is_binding_) residual_->add_fact(target_ >= standing.cost - 1 ? ~excuse_ : excuse_);
    } else {
      residual_.emplace(formula_, fixed_, Residual::Restarts::rare, effort);
    }
    target_ = target;
    residual_->add(effort, [&](ClauseWriter& writer) {
      excuse_ = writer.add_helper();
      encode_sum(writer, {&excuse_, 1}, costs_.summands, target - costs_.least);
    });
    is_binding_ = target == standing.cost - 1;
    if (is_binding_) residual_->add_fact(~excuse_);
  }

  const Formula& formula_;
  PartialAssignment fixed_;
  Costs costs_;
  std::optional<Residual> residual_;
  Int128 bound_;
  Int128 stride_ = 1;  // how far below the best it aims
  Int128 target_ = 0;
  bool is_binding_ = false;  // nothing above the target is of any use
  Literal excuse_{};         // for being above the target
};

}  // namespace

std::unique_ptr<Strategy> search_downwards(const Problem& problem, PartialAssignment fixed) {
  return std::make_unique<Descent>(problem, std::move(fixed));
}

bool are_wide(const Costs& costs) {
  constexpr std::size_t many = 32;
  std::size_t stairs = 0;
  for (const Staircase& summand : costs.summands) stairs += summand.size();
  return costs.summands.size() <= 1 || stairs > many * costs.summands.size();
}

}  // namespace tsat::runtime
