#include "compiler/logic/comparator.hpp"

#include <numeric>

namespace tsat::compiler {
namespace {

using runtime::floor_divide, runtime::greatest_common_divisor;

// Adds up the coefficients of each atom in its first place, and drops those that cancel.
template <typename Atom, typename Key>
void merge_repeats(std::vector<Scaled<Atom>>& summands, Key key) {
  const auto key_at = [&](std::size_t place) { return key(summands[place].atom); };
  if (std::ranges::adjacent_find(summands, std::greater_equal(), [&](const auto& summand) {
        return key(summand.atom);
      }) == summands.end())
    return;
  std::vector<std::size_t> order(summands.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key_at);
  for (std::size_t i = order.size() - 1; i > 0; --i) {
    if (key_at(order[i]) != key_at(order[i - 1])) continue;
    std::int64_t& earlier = summands[order[i - 1]].coefficient;
    earlier = within_64_bits(Int128{earlier} + std::exchange(summands[order[i]].coefficient, 0));
  }
  std::erase_if(summands, [](const Scaled<Atom>& summand) { return summand.coefficient == 0; });
}

// `coefficient * x <= bound`
Term bound_on(Scaled<Declared> scaled, Int128 bound) {
  const auto& [coefficient, x] = scaled;
  const Int128 quotient = floor_divide(bound, runtime::magnitude(coefficient));
  return coefficient > 0 ? ~x.from(x.domain->count_below(quotient + 1))
                         : x.from(x.domain->count_below(-quotient));
}

// The values that an extreme can have, if they are few enough to ask about each.
std::vector<std::int64_t> candidate_values(const Extreme& extreme) {
  std::vector<std::int64_t> values{extreme.least};
  const Int128 step = extreme.step();
  const bool are_simple = std::ranges::all_of(extreme.operands, [](const Linear& operand) {
    return operand.is_constant() || operand.is_of_one_variable();
  });
  if (!are_simple) {
    constexpr Int128 most_thresholds = 64;
    if ((Int128{extreme.greatest} - extreme.least) / step > most_thresholds) return {};
    while (values.back() + step <= extreme.greatest)
      values.push_back(within_64_bits(values.back() + step));
    return values;
  }
  for (const Linear& operand : extreme.operands) {
    if (operand.is_constant()) values.push_back(operand.constant());
    for (const auto& [coefficient, x] : operand.integers()) {
      for (std::size_t p = 0; p < x.domain->size(); ++p)
        values.push_back(
            within_64_bits(operand.constant() + Int128{coefficient} * x.domain->number(p)));
    }
  }
  std::erase_if(values, [&](std::int64_t value) {
    return value < extreme.least || value > extreme.greatest;
  });
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

void Comparator::Excess::add(std::int64_t factor, const Linear& expression) {
  const auto times = [&](std::int64_t coefficient) {
    return within_64_bits(Int128{factor} * coefficient);
  };
  constant += Int128{factor} * expression.constant();
  for (const auto& [coefficient, formula] : expression.formulas()) {
    // `!a` is `1 - a`.
    if (formula.negated()) constant += times(coefficient);
    formulas.push_back(
        {times(formula.negated() ? within_64_bits(-Int128{coefficient}) : coefficient),
         formula.negated_if(formula.negated())});
  }
  for (const auto& [coefficient, x] : expression.integers())
    integers.push_back({times(coefficient), x});
  for (const auto& [coefficient, extreme] : expression.extremes())
    extremes.push_back({times(coefficient), extreme});
}

// NOLINTBEGIN(misc-no-recursion): extremes nest no deeper than `grammar::deepest_nesting`

Term Comparator::at_most(const Linear& left, const Linear& right, std::int64_t margin) {
  control_.tick();
  if (Int128{left.greatest()} + margin <= right.least()) return Term::constant(true);
  if (Int128{left.least()} + margin > right.greatest()) return Term::constant(false);
  // This way round, a lower bound counts what was written and not its negations.
  if (left.is_constant()) return ~at_most(right, left, 1 - margin);
  Excess excess;
  excess.constant = margin;
  excess.add(1, left);
  excess.add(-1, right);
  return at_most_zero(std::move(excess));
}

Term Comparator::equal(const Linear& left, const Linear& right) {
  const bool is_reversed = left.is_constant();
  const Linear& variable = is_reversed ? right : left;
  const Linear& constant = is_reversed ? left : right;
  if (variable.is_of_one_variable() && constant.is_constant()) {
    const auto& [coefficient, x] = variable.integers().front();
    const Int128 product = Int128{constant.constant()} - variable.constant();
    const std::size_t position = x.domain->count_below(product / coefficient);
    const bool is_value =
        position < x.domain->size() && Int128{coefficient} * x.domain->number(position) == product;
    return is_value ? circuit_.has_value(x, position) : Term::constant(false);
  }
  std::array both{at_most(variable, constant), at_most(constant, variable)};
  return circuit_.all(both);
}

Term Comparator::at_most_zero(Excess excess) {
  merge_repeats(excess.extremes, [](const ExtremePtr& extreme) { return extreme.get(); });
  if (excess.extremes.size() == 1) {
    const auto& operands = excess.extremes.front().atom->operands;
    constexpr std::size_t most_to_repeat = 8;
    const bool is_shallow =
        std::ranges::all_of(operands, [](const Linear& operand) { return operand.depth() <= 1; });
    if (is_shallow &&
        (operands.size() == 2 || excess.formulas.size() + excess.integers.size() <= most_to_repeat))
      return distribute(std::move(excess));
  }
  for (const auto& [coefficient, extreme] : std::exchange(excess.extremes, {}))
    excess.add(coefficient, expansion(*extreme));
  return plain_inequality(std::move(excess));
}

// `max(a, b) <= c` is `a <= c & b <= c`, which keeps it binary if they are.
Term Comparator::distribute(Excess excess) {
  const auto [coefficient, extreme] = std::exchange(excess.extremes, {}).front();
  std::vector<Term> each;
  for (const Linear& operand : extreme->operands) {
    Excess with_operand = excess;
    with_operand.add(coefficient, operand);
    each.push_back(at_most_zero(std::move(with_operand)));
  }
  return extreme->is_max == (coefficient > 0) ? circuit_.all(each) : circuit_.any(each);
}

Linear Comparator::without_extremes(const Linear& expression) {
  if (expression.extremes().empty()) return expression;
  Linear plain(expression.constant());
  for (const auto& [coefficient, formula] : expression.formulas()) plain.add(coefficient, formula);
  for (const auto& [coefficient, x] : expression.integers()) plain.add(coefficient, Linear(x));
  for (const auto& [coefficient, extreme] : expression.extremes())
    plain.add(coefficient, expansion(*extreme));
  return plain;
}

const Linear& Comparator::expansion(const Extreme& extreme) {
  if (const auto known = expansions_.find(&extreme); known != expansions_.end())
    return known->second;
  const std::vector<std::int64_t> values = candidate_values(extreme);
  Linear plain = values.empty() ? by_selection(extreme) : by_thresholds(extreme, values);
  plain.narrow(extreme.least, extreme.greatest);
  return expansions_.emplace(&extreme, std::move(plain)).first->second;
}

// Adds each step up from the least value, if the extreme reaches it.
Linear Comparator::by_thresholds(const Extreme& extreme, std::span<const std::int64_t> values) {
  std::vector<Linear> operands;
  operands.reserve(extreme.operands.size());
  for (const Linear& operand : extreme.operands) operands.push_back(without_extremes(operand));
  Linear sum(values.front());
  std::vector<Term> reaches;
  for (std::size_t i = 1; i < values.size(); ++i) {
    reaches.clear();
    for (const Linear& operand : operands) reaches.push_back(at_most(Linear(values[i]), operand));
    sum.add(within_64_bits(Int128{values[i]} - values[i - 1]),
            extreme.is_max ? circuit_.any(reaches) : circuit_.all(reaches));
  }
  return sum;
}

// A knockout among the operands, whose size does not depend on their values.
Linear Comparator::by_selection(const Extreme& extreme) {
  std::vector<Linear> queue;
  queue.reserve(2 * extreme.operands.size());
  for (const Linear& operand : extreme.operands) queue.push_back(without_extremes(operand));
  for (std::size_t next = 0; next + 1 < queue.size(); next += 2) {
    const Term second_wins = at_most(queue[next], queue[next + 1]).negated_if(!extreme.is_max);
    Linear winner;
    add_if(winner, ~second_wins, queue[next]);
    add_if(winner, second_wins, queue[next + 1]);
    queue.push_back(std::move(winner));
  }
  return queue.back();
}

// NOLINTEND(misc-no-recursion)

void Comparator::add_if(Linear& sum, Term condition, const Linear& expression) {
  const auto add = [&](Int128 coefficient, Term formula) {
    control_.tick();
    std::array both{condition, formula};
    sum.add(within_64_bits(coefficient), circuit_.all(both));
  };
  Int128 constant = expression.constant();
  for (const auto& [coefficient, formula] : expression.formulas()) add(coefficient, formula);
  for (const auto& [coefficient, x] : expression.integers()) {
    constant += Int128{coefficient} * x.domain->least();
    for (std::size_t p = 1; p < x.domain->size(); ++p)
      add(coefficient * (Int128{x.domain->number(p)} - x.domain->number(p - 1)), x.from(p));
  }
  add(constant, Term::constant(true));
}

Term Comparator::plain_inequality(Excess excess) {
  // A plain count may list a member twice.
  const auto differs = [](const auto& a, const auto& b) {
    return runtime::magnitude(a.coefficient) != runtime::magnitude(b.coefficient);
  };
  if (!excess.integers.empty() ||
      std::ranges::adjacent_find(excess.formulas, differs) != excess.formulas.end())
    merge_repeats(excess.formulas, std::identity());
  merge_repeats(excess.integers, [](Declared x) { return x.first; });
  Inequality inequality{.weights = {}, .integers = {}, .bound = -excess.constant};
  Int128 divisor = 0;
  Int128 least = 0;
  Int128 greatest = 0;
  std::vector<Term> operands;
  for (const auto& [coefficient, formula] : excess.formulas) {
    const std::int64_t weight =
        inequality.weights.emplace_back(within_64_bits(runtime::magnitude(coefficient)));
    operands.push_back(formula.negated_if(coefficient < 0));
    if (coefficient < 0) inequality.bound += weight;
    divisor = weight == divisor ? divisor : greatest_common_divisor(divisor, weight);
    greatest += weight;
  }
  for (const auto& [coefficient, x] : excess.integers) {
    const auto [low, high] = bounds_of({coefficient, x});
    if (low == high) {
      inequality.bound -= low;
      continue;
    }
    inequality.integers.push_back({coefficient, x});
    divisor = greatest_common_divisor(divisor, coefficient);
    least += low;
    greatest += high;
  }
  if (greatest <= inequality.bound || least > inequality.bound)
    return Term::constant(greatest <= inequality.bound);
  if (operands.empty() && inequality.integers.size() == 1)
    return bound_on(inequality.integers.front(), inequality.bound);

  inequality.bound = floor_divide(inequality.bound, divisor);
  const bool is_count = inequality.integers.empty() && greatest == divisor * operands.size();
  const bool is_simple = inequality.bound <= 1 || inequality.bound + 1 == operands.size();
  if (is_count && (is_simple || !repeats_a_choice(operands)))
    return circuit_.at_most(static_cast<std::int64_t>(inequality.bound), operands);
  inequality.unit = static_cast<std::int64_t>(divisor);
  for (std::int64_t& weight : inequality.weights)
    weight = static_cast<std::int64_t>(weight / divisor);
  for (auto& integer : inequality.integers)
    integer.coefficient = static_cast<std::int64_t>(integer.coefficient / divisor);
  return circuit_.linear(std::move(inequality), operands);
}

// The values of one string variable exclude each other, which only the encoding of a sum exploits.
bool Comparator::repeats_a_choice(std::span<const Term> operands) const {
  if (!names_.has_choices()) return false;
  std::vector<Variable> choices;
  for (const Term operand : operands) {
    if (!operand.is_literal()) continue;
    if (const Declared owner = names_.declared(operand.literal().variable()); owner.is_choice())
      choices.push_back(owner.first);
  }
  std::ranges::sort(choices);
  return std::ranges::adjacent_find(choices) != choices.end();
}

}  // namespace tsat::compiler
