#include "compiler/logic/linear.hpp"

#include <fmt/format.h>

#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {
namespace {

template <typename Atom>
void append_scaled(std::vector<Scaled<Atom>>& sum, std::int64_t factor,
                   const std::vector<Scaled<Atom>>& more) {
  for (const auto& [coefficient, atom] : more)
    sum.push_back({within_64_bits(Int128{factor} * coefficient), atom});
}

}  // namespace

std::int64_t within_64_bits(Int128 number) {
  if (number < INT64_MIN || number > INT64_MAX)
    throw UnplacedError("this sum could leave 64 bits",
                        "use larger units, or narrow the variables' ranges");
  return static_cast<std::int64_t>(number);
}

Int128 Extreme::step() const {
  Int128 step = 0;
  for (const Linear& operand : operands) {
    if (!operand.extremes().empty()) return 1;
    step = runtime::greatest_common_divisor(step, Int128{operand.constant()} - least);
    for (const auto& summand : operand.formulas())
      step = runtime::greatest_common_divisor(step, summand.coefficient);
    for (const auto& summand : operand.integers())
      step = runtime::greatest_common_divisor(step, summand.coefficient);
  }
  return step;
}

Linear::Linear(Declared integer)
    : least_(integer.domain->least()),
      greatest_(integer.domain->greatest()),
      integers_{{1, integer}} {}

Linear::Linear(ExtremePtr extreme)
    : least_(extreme->least),
      greatest_(extreme->greatest),
      depth_(1 + std::ranges::max_element(extreme->operands, {}, &Linear::depth)->depth_),
      extremes_{{1, std::move(extreme)}} {}

Linear Linear::extreme(bool is_max, std::vector<Linear> operands, std::int64_t floor) {
  const auto best = [&](auto end) {
    const auto [low, high] = std::ranges::minmax_element(operands, {}, end);
    return std::invoke(end, is_max ? *high : *low);
  };
  const std::int64_t least = std::max(floor, best(&Linear::least));
  const std::int64_t greatest = best(&Linear::greatest);
  std::erase_if(operands, [&](const Linear& operand) {  // it can never be the one
    return is_max ? operand.greatest_ < least : operand.least_ > greatest;
  });
  if (operands.size() == 1) return operands.front();
  if (std::ranges::all_of(operands, &Linear::is_constant)) return Linear(least);
  Linear result(
      std::make_shared<const Extreme>(Extreme{is_max, std::move(operands), least, greatest}));
  if (result.depth_ > grammar::deepest_nesting) {
    throw UnplacedError(
        fmt::format("this is nested past the limit of {} deep", grammar::deepest_nesting),
        "give all the values to one `min` or `max`", true);
  }
  return result;
}

void Linear::widen(Int128 one_end, Int128 other_end) {
  least_ = within_64_bits(least_ + std::min(one_end, other_end));
  greatest_ = within_64_bits(greatest_ + std::max(one_end, other_end));
}

void Linear::add(std::int64_t coefficient, Term formula) {
  if (formula.is(true)) add(coefficient, Linear(1));
  if (formula.is_constant() || coefficient == 0) return;
  widen(0, coefficient);
  formulas_.push_back({coefficient, formula});
}

void Linear::add(std::int64_t coefficient, const Linear& other) {
  if (coefficient == 0) return;
  widen(Int128{coefficient} * other.least_, Int128{coefficient} * other.greatest_);
  constant_ = within_64_bits(constant_ + Int128{coefficient} * other.constant_);
  depth_ = std::max(depth_, other.depth_);
  append_scaled(formulas_, coefficient, other.formulas_);
  append_scaled(integers_, coefficient, other.integers_);
  append_scaled(extremes_, coefficient, other.extremes_);
}

void Linear::narrow(std::int64_t least, std::int64_t greatest) {
  least_ = std::max(least_, least);
  greatest_ = std::min(greatest_, greatest);
}

}  // namespace tsat::compiler
