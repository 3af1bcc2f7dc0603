// Weighted sums, whose summands each become a staircase.

#include <map>

#include "compiler/logic/lowering.hpp"

namespace tsat::compiler {

void Lowering::lower_sum(const Job& job) {
  const Gate& gate = circuit_.gate(job.term);
  const Inequality& inequality = circuit_.inequality(gate);
  const Int128 sign = job.term.negated() ? -1 : 1;
  Int128 bound = job.term.negated() ? -inequality.bound - 1 : inequality.bound;

  std::vector<Staircase> summands;
  summands.reserve(inequality.integers.size() + gate.operand_count);
  for (const auto& [coefficient, x] : inequality.integers)
    summands.push_back(
        runtime::staircase_of_integer(sign * coefficient, x.first, *x.domain, bound));

  // Each operand counts upwards. Those on one string variable make one summand between them.
  std::map<Variable, std::vector<Stair>> on_choices;
  auto weight = inequality.weights.begin();
  for (const Term operand : circuit_.operands(gate)) {
    const Term counted = operand.negated_if(job.term.negated());
    const Stair stair{*weight++, ~literal_implying(~counted)};
    if (job.term.negated()) bound += stair.height;
    const Declared owner =
        counted.is_literal() ? names_.declared(stair.literal.variable()) : Declared{};
    (owner.is_choice() ? on_choices[owner.first] : summands.emplace_back()).push_back(stair);
  }
  for (const auto& [first, parts] : on_choices)
    summands.push_back(
        parts.size() == 1 ? parts : staircase_of_choice(names_.declared(first), parts, bound));
  encode_sum(writer_, job.unless.literals(), std::move(summands), bound);
}

Staircase Lowering::staircase_of_choice(Declared choice, std::span<const Stair> parts,
                                        Int128& bound) {
  std::vector<Stair> values;
  values.reserve(choice.bits());
  for (std::size_t p = 0; p < choice.bits(); ++p) values.push_back({0, choice.bit(p)});
  for (const auto& [height, literal] : parts) {
    if (literal.negative()) bound -= height;
    values[index(literal.variable()) - index(choice.first)].height +=
        literal.negative() ? -height : height;
  }
  std::ranges::stable_sort(values, {}, &Stair::height);
  bound -= values.front().height;

  Staircase stairs;
  for (std::size_t begin = 0, end = 0; begin < values.size(); begin = end) {
    while (end < values.size() && values[end].height == values[begin].height) ++end;
    if (begin == 0) continue;
    const Int128 height = values[begin].height - values.front().height;
    if (begin == 1 || begin + 1 == values.size()) {
      stairs.push_back({height, begin == 1 ? ~values.front().literal : values.back().literal});
    } else {
      stairs.push_back({height, writer_.add_helper()});
      for (const Stair& value : std::span(values).first(end).subspan(begin))
        writer_.add({~value.literal, stairs.back().literal});
    }
    if (stairs.size() > 1 && stairs[stairs.size() - 2].literal != ~values.front().literal)
      writer_.add({~stairs.back().literal, stairs[stairs.size() - 2].literal});
  }
  return stairs;
}

}  // namespace tsat::compiler
