#include "runtime/questions/swaps.hpp"

#include <queue>

namespace tsat::runtime {
namespace {

/// Flips the user's variables, and works the helpers out again as the gates of a circuit. A helper
/// is made after its inputs, so the clauses in which it is the last variable define it.
class Swapper {
 public:
  Swapper(const Formula& formula, const ClauseIndex& clauses, Assignment solution)
      : formula_(formula),
        clauses_(clauses),
        values_(std::move(solution)),
        is_due_(formula.variables()) {
    for (std::size_t v = formula.user_variables(); v < formula.variables(); ++v)
      make_due(id_at<Variable>(v));
    if (!settle()) undo();
    flips_.clear();
  }

  /// Whether it is still a solution with both flipped. It changes nothing.
  bool can_swap(Variable a, Variable b) {
    flip(a);
    flip(b);
    const bool is_solution = settle();
    undo();
    return is_solution;
  }

 private:
  template <typename Visit>
  void for_each_clause_with(Literal literal, Visit visit) const {
    for (const Implication edge : clauses_.implied_by(~literal))
      visit(std::array{literal, edge.target});
    for (const WideId id : clauses_.shortened_by(~literal)) visit(formula_.clause(id));
  }

  void make_due(Variable variable) {
    if (!formula_.is_helper(Literal(variable)) || is_due_.contains(variable)) return;
    is_due_.insert(variable);
    due_.push(variable);
  }

  void flip(Variable variable) {
    values_.make_true(flips_.emplace_back(~values_.literal(variable)));
    for (const bool negative : {false, true}) {
      for_each_clause_with(Literal(variable, negative), [&](std::span<const Literal> clause) {
        if (const Variable last = std::ranges::max(clause).variable(); last != variable)
          make_due(last);
      });
    }
  }

  enum class Need : std::uint8_t { never, not_now, now };
  Need need_for(Literal literal) const {
    Need need = Need::never;
    for_each_clause_with(literal, [&](std::span<const Literal> clause) {
      if (need == Need::now || std::ranges::max(clause) != literal) return;
      const auto does_instead = [&](Literal other) {
        return other != literal && values_.holds(other);
      };
      need = std::ranges::any_of(clause, does_instead) ? Need::not_now : Need::now;
    });
    return need;
  }

  // A helper takes the sign that its definition needs, or else the one that asks less of later
  // ones.
  bool settle() {
    for (; !due_.empty(); due_.pop()) {
      const Variable helper = due_.top();
      is_due_.erase(helper);
      const Need own = need_for(values_.literal(helper));
      const Need other = need_for(~values_.literal(helper));
      if (other == Need::now || (own == Need::not_now && other == Need::never)) flip(helper);
    }
    bool all_hold = true;
    for (const Literal literal : flips_)
      for_each_clause_with(~literal, [&](std::span<const Literal> clause) {
        all_hold &= values_.holds_any(clause);
      });
    return all_hold;
  }

  void undo() {
    for (; !flips_.empty(); flips_.pop_back()) values_.make_true(~flips_.back());
  }

  const Formula& formula_;
  const ClauseIndex& clauses_;
  Assignment values_;
  IdSet<Variable> is_due_;
  std::priority_queue<Variable, std::vector<Variable>, std::greater<>> due_;
  std::vector<Literal> flips_;
};

}  // namespace

void find_swappable(const Formula& formula, const ClauseIndex& clauses, const Assignment& solution,
                    IdSet<Variable>& varies, Control& control) {
  constexpr std::size_t large = 200;
  constexpr std::size_t patience = 16;
  std::optional<Swapper> swapper;
  std::array<std::vector<Variable>, 2> members;  // those that do not count now, and those that do
  for (std::size_t row = 0; row < formula.inequalities().size(); ++row) {
    members = {};
    formula.inequalities().for_each_summand(row, [&](std::int64_t /*weight*/, Quantity summand) {
      if (summand.kind != Quantity::Kind::integer && summand.literals.size() == 1)
        members.at(solution.holds(summand.literals[0]) ? 1 : 0)
            .push_back(summand.literals[0].variable());
    });
    std::ranges::sort(members, {}, &std::vector<Variable>::size);
    const auto& [few, many] = members;
    if (few.empty() || many.size() < large) continue;
    if (!swapper) swapper.emplace(formula, clauses, solution);
    for (std::size_t i = 0, failures = 0; i < many.size() && failures < patience + i / 2; ++i) {
      control.tick();
      const Variable partner = few[i % few.size()];
      if (varies.contains(many[i]) || partner == many[i]) continue;
      if (swapper->can_swap(many[i], partner)) {
        varies.insert(many[i]);
        varies.insert(partner);
      } else {
        ++failures;
      }
    }
  }
}

}  // namespace tsat::runtime
