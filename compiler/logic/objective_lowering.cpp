#include "compiler/logic/objective_lowering.hpp"

#include <map>
#include <ranges>

#include "compiler/language/lists.hpp"
#include "compiler/logic/comparator.hpp"
#include "compiler/logic/definitions.hpp"
#include "compiler/logic/lowering.hpp"

namespace tsat::compiler {
namespace {

// A gauge has a bit for each step, which is no burden if they are few, or if its operands have as
// many.
bool suits_a_gauge(const Extreme& extreme) {
  Int128 most = 4096;
  for (const Linear& operand : extreme.operands) {
    for (const auto& integer : operand.integers()) most += integer.atom.bits();
  }
  return (Int128{extreme.greatest} - extreme.least) / extreme.step() <= most &&
         runtime::fits_64_bits(Int128{extreme.greatest} - extreme.least);
}

class ObjectiveLowering {
 public:
  ObjectiveLowering(Circuit& circuit, const Names& names, std::size_t first_gauge,
                    SizeBudget& budget)
      : circuit_(circuit),
        names_(names),
        budget_(budget),
        comparator_(circuit, names, budget.control()),
        lowering_(circuit, names, {objective_.gauges, budget}) {
    objective_.gauges.add_variables(objective_.first_gauge = first_gauge);
  }

  runtime::Objective run(const Linear& expression, bool is_maximum) && {
    objective_.is_negated = is_maximum;
    const Int128 sign = is_maximum ? -1 : 1;
    gather(sign, expression);
    for (const auto& [coefficient, extreme] : expression.extremes())
      add_extreme(sign * coefficient, extreme);
    add_integers();
    add_formulas();
    objective_.gauges.seal();
    return std::move(objective_);
  }

 private:
  // All but its extremes.
  void gather(Int128 factor, const Linear& expression) {
    objective_.constant += factor * expression.constant();
    for (const auto& [coefficient, formula] : expression.formulas()) {
      if (formula.negated()) objective_.constant += factor * coefficient;
      formulas_.emplace_back(formula.negated_if(formula.negated()),
                             factor * coefficient * (formula.negated() ? -1 : 1));
    }
    for (const auto& [coefficient, x] : expression.integers())
      integers_[x.first] += factor * coefficient;
  }

  Variable add_gauge(std::size_t bits) {
    budget_.spend_variables(bits);
    return objective_.gauges.add_variables(bits);
  }

  // The gauge counts its steps away from the end that is cheapest.
  void add_extreme(Int128 coefficient, const ExtremePtr& extreme) {
    const Linear value(extreme);
    if (!suits_a_gauge(*extreme)) {
      gather(coefficient, comparator_.without_extremes(value));
      return;
    }
    const Int128 step = extreme->step();
    const auto steps =
        static_cast<std::int64_t>((Int128{extreme->greatest} - extreme->least + step - 1) / step);
    const Int128 cheapest = coefficient > 0 ? extreme->least : extreme->least + steps * step;
    objective_.constant += coefficient * cheapest;
    if (steps == 0) return;
    const auto range = std::make_shared<const Domain>(make_range(0, steps), false);
    objective_.gauge_ranges.push_back(range);
    const Declared gauge{add_gauge(range->bits()), range.get()};
    define_domain({objective_.gauges, budget_}, gauge);
    Linear reading(within_64_bits(cheapest));
    reading.add(static_cast<std::int64_t>(coefficient > 0 ? step : -step), Linear(gauge));
    lowering_.lower(coefficient > 0 ? comparator_.at_most(value, reading)
                                    : comparator_.at_most(reading, value));
    objective_.terms.push_back({runtime::magnitude(coefficient) * step, gauge.bit(0), range.get()});
  }

  void add_integers() {
    for (const auto& [first, weight] : integers_) {
      if (weight != 0)
        objective_.terms.push_back({weight, Literal(first), names_.declared(first).domain});
    }
  }

  void add_formulas() {
    std::ranges::sort(formulas_);
    for (auto next = formulas_.begin(); next != formulas_.end();) {
      const Term formula = next->first;
      const Declared owner =
          formula.is_literal() ? names_.declared(formula.literal().variable()) : Declared{};
      // By value, for a choice.
      std::map<Term, Int128> weights;
      const Term last = owner.is_choice() ? Term(owner.bit(owner.bits() - 1)) : formula;
      for (; next != formulas_.end() && next->first <= last; ++next)
        weights[next->first] += next->second;
      if (weights.size() > 1) level(owner, weights);
      for (const auto& [each, weight] : weights) add_formula(weight, each);
    }
  }

  // A choice has just one value, so only what each costs beyond the cheapest is at stake.
  void level(Declared choice, std::map<Term, Int128>& weights) {
    for (std::size_t p = 0; p < choice.bits(); ++p) weights[Term(choice.bit(p))];
    const Int128 least = std::ranges::min(weights | std::views::values);
    objective_.constant += least;
    for (auto& [value, weight] : weights) weight -= least;
  }

  void add_formula(Int128 weight, Term formula) {
    if (weight == 0) return;
    if (weight < 0) objective_.constant += weight;
    const Term costly = formula.negated_if(weight < 0);
    const Literal literal = costly.is_literal() ? costly.literal() : Literal(add_gauge(1));
    if (!costly.is_literal()) lowering_.lower(circuit_.implies(costly, Term(literal)));
    objective_.terms.push_back({runtime::magnitude(weight), literal});
  }

  Circuit& circuit_;
  const Names& names_;
  SizeBudget& budget_;
  runtime::Objective objective_;
  Comparator comparator_;
  Lowering lowering_;
  std::vector<std::pair<Term, Int128>> formulas_;  // none is negated
  std::map<Variable, Int128> integers_;
};

}  // namespace

runtime::Objective lower_objective(Circuit& circuit, const Names& names, const Linear& expression,
                                   bool is_maximum, std::size_t first_gauge, SizeBudget& budget) {
  return ObjectiveLowering(circuit, names, first_gauge, budget).run(expression, is_maximum);
}

}  // namespace tsat::compiler
