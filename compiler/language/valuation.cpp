#include "compiler/language/valuation.hpp"

namespace tsat::compiler {

// Operands come before the gates that use them.
Valuation::Valuation(const Circuit& circuit, const runtime::Assignment& solution)
    : circuit_(circuit), solution_(solution) {
  gates_.reserve(circuit.size());
  while (gates_.size() < circuit.size())
    gates_.push_back(holds(circuit.gate(Term(id_at<GateId>(gates_.size())))));
}

bool Valuation::holds(Term term) const {
  if (term.is_gate()) return gates_[index(term.gate())] != term.negated();
  return term.is_literal() ? solution_.holds(term.literal()) : term.is(true);
}

bool Valuation::holds(const Gate& gate) const {
  const auto operands = circuit_.operands(gate);
  const auto holding =
      std::ranges::count_if(operands, [&](Term operand) { return holds(operand); });
  switch (gate.kind) {
    case Gate::Kind::all: return holding == std::ssize(operands);
    case Gate::Kind::parity: return holding % 2 == 1;
    case Gate::Kind::at_most: return holding <= gate.bound;
    case Gate::Kind::linear: break;
  }
  const Inequality& inequality = circuit_.inequality(gate);
  Int128 sum = 0;
  for (std::size_t i = 0; i < operands.size(); ++i)
    sum += holds(operands[i]) ? inequality.weights[i] : 0;
  for (const auto& [coefficient, x] : inequality.integers)
    sum += Int128{coefficient} * number_of(x);
  return sum <= inequality.bound;
}

// NOLINTNEXTLINE(misc-no-recursion): extremes nest no deeper than `grammar::deepest_nesting`
std::int64_t Valuation::total(const Linear& sum) {
  Int128 result = sum.constant();
  for (const auto& [coefficient, formula] : sum.formulas())
    result += holds(formula) ? coefficient : 0;
  for (const auto& [coefficient, x] : sum.integers()) result += Int128{coefficient} * number_of(x);
  for (const auto& [coefficient, extreme] : sum.extremes()) {
    const auto [known, is_new] =
        extremes_.try_emplace(extreme.get(), extreme->is_max ? INT64_MIN : INT64_MAX);
    for (std::size_t i = 0; is_new && i < extreme->operands.size(); ++i) {
      const std::int64_t operand = total(extreme->operands[i]);
      known->second =
          extreme->is_max ? std::max(known->second, operand) : std::min(known->second, operand);
    }
    result += Int128{coefficient} * known->second;
  }
  return static_cast<std::int64_t>(result);
}

Value Valuation::of(const Value& value) {
  if (const auto* const formula = std::get_if<Term>(&value)) return Term::constant(holds(*formula));
  if (const auto* const sum = std::get_if<LinearPtr>(&value)) return total(**sum);
  if (const auto* const variable = std::get_if<Declared>(&value))
    return value_at(*variable, variable->position_in(solution_));
  if (const auto* const lookup = std::get_if<CasesPtr>(&value))
    return std::ranges::find_if((*lookup)->cases,
                                [&](const Cases::Case& each) { return holds(each.condition); })
        ->value;
  return value;
}

}  // namespace tsat::compiler
