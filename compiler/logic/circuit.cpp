#include "compiler/logic/circuit.hpp"

#include <algorithm>
#include <bit>

namespace tsat::compiler {
namespace {

constexpr std::array<unsigned, 2> variable_table{0b1010, 0b1100};

// Drops the constants, and counts those that were true.
std::span<Term> without_constants(std::span<Term> operands, std::size_t& trues) {
  std::size_t kept = 0;
  for (const Term operand : operands) {
    if (operand.is(true)) ++trues;
    if (!operand.is_constant()) operands[kept++] = operand;
  }
  return operands.first(kept);
}

void negate_each(std::span<Term> operands) {
  for (Term& operand : operands) operand = ~operand;
}

}  // namespace

// Two literals on different variables are most of what models say, and have nothing to fold.
Term Circuit::both(Literal a, Literal b) {
  const auto [low, high] = std::minmax(a, b);
  const auto table =
      static_cast<std::uint8_t>(8U >> ((low.negative() ? 1U : 0U) + (high.negative() ? 2U : 0U)));
  gates_.emplace_back() = {Gate::Kind::all,
                           Gate::Form::plain,
                           true,
                           b < a,
                           table,
                           {low.variable(), high.variable()},
                           0,
                           static_cast<std::uint32_t>(operands_.size()),
                           2,
                           2,
                           {1, 2},
                           ++gates_made_};
  operands_.emplace_back() = Term(a);
  operands_.emplace_back() = Term(b);
  return Term(id_at<GateId>(gates_.size() - 1));
}

Term Circuit::all(std::span<Term> operands) {
  if (operands.size() == 2 && operands[0].is_literal() && operands[1].is_literal() &&
      operands[0].literal().variable() != operands[1].literal().variable()) {
    return both(operands[0].literal(), operands[1].literal());
  }
  std::size_t trues = 0;
  const auto open = without_constants(operands, trues);
  if (open.size() + trues < operands.size()) return Term::constant(false);
  if (open.empty()) return Term::constant(true);
  return open.size() == 1 ? open.front() : make(Gate::Kind::all, open);
}

Term Circuit::any(std::span<Term> operands) {
  negate_each(operands);
  return ~all(operands);
}

Term Circuit::implies(Term condition, Term consequence) {
  const std::size_t before = size();
  std::array counterexample{condition, ~consequence};
  const Term term = ~all(counterexample);
  if (size() > before) gates_.back().form = Gate::Form::negated_arrow;
  return term;
}

Term Circuit::parity(std::span<Term> operands) {
  std::size_t trues = 0;
  const auto open = without_constants(operands, trues);
  if (open.empty()) return Term::constant(trues % 2 == 1);
  return (open.size() == 1 ? open.front() : make(Gate::Kind::parity, open))
      .negated_if(trues % 2 == 1);
}

Term Circuit::differ(Term a, Term b) {
  std::array both{a, b};
  return parity(both);
}

Term Circuit::at_most(std::int64_t bound, std::span<Term> operands) {
  if (bound < 0) return Term::constant(false);
  std::size_t trues = 0;
  const auto open = without_constants(operands, trues);
  bound -= static_cast<std::int64_t>(trues);
  if (bound < 0 || bound >= std::ssize(open)) return Term::constant(bound >= 0);
  if (bound == 0) return ~any(open);
  if (bound == std::ssize(open) - 1) return ~all(open);
  return make(Gate::Kind::at_most, open, static_cast<std::uint32_t>(bound));
}

Term Circuit::exactly(std::int64_t number, std::span<Term> operands) {
  if (number < 0) return Term::constant(false);
  std::vector<Term> copy(operands.begin(), operands.end());
  std::array both{at_most(number, operands), ~at_most(number - 1, copy)};
  return all(both);
}

Term Circuit::linear(Inequality inequality, std::span<const Term> operands) {
  inequalities_.push_back(std::move(inequality));
  const Term term =
      make(Gate::Kind::linear, operands, static_cast<std::uint32_t>(inequalities_.size() - 1));
  if (term.is_gate()) {
    inequality_gates_.push_back(term.gate());
  } else {
    inequalities_.pop_back();
  }
  return term;
}

Term Circuit::has_value(Declared variable, std::size_t position) {
  if (variable.domain == nullptr) return Term(variable.bit(0)).negated_if(position == 0);
  if (variable.is_choice())
    return variable.domain->size() == 1 ? Term::constant(true) : Term(variable.bit(position));
  std::array bounds{variable.from(position), ~variable.from(position + 1)};
  const Term term = all(bounds);
  if (term.is_gate()) gates_.back().form = Gate::Form::equality;
  return term;
}

// Finds the variables, in order, if there are at most two. One alone is given twice.
bool Circuit::find_variables(std::span<const Term> operands,
                             std::array<Variable, 2>& variables) const {
  Variable first = none<Variable>;
  Variable second = none<Variable>;
  const auto fits = [&](Variable variable) {
    if (first == none<Variable>) first = second = variable;
    if (first == second) second = variable;
    return variable == first || variable == second;
  };
  for (const Term operand : operands) {
    if (operand.is_literal()) {
      if (!fits(operand.literal().variable())) return false;
    } else if (const Gate& inner = gate(operand);
               !inner.is_small || !fits(inner.variables[0]) || !fits(inner.variables[1])) {
      return false;
    }
  }
  variables = {std::min(first, second), std::max(first, second)};
  return true;
}

unsigned Circuit::tabulate(const Gate& gate, std::span<const Term> operands) const {
  const auto table_of = [&](Term operand) {
    if (operand.is_gate()) return table(operand);
    const unsigned positive =
        variable_table[operand.literal().variable() == gate.variables[0] ? 0 : 1];
    return operand.negated() ? positive ^ 0xFU : positive;
  };
  unsigned result = gate.kind == Gate::Kind::all ? 0xFU : 0U;
  if (gate.kind == Gate::Kind::all || gate.kind == Gate::Kind::parity) {
    for (const Term operand : operands)
      result =
          gate.kind == Gate::Kind::all ? result & table_of(operand) : result ^ table_of(operand);
    return result;
  }
  const bool is_linear = gate.kind == Gate::Kind::linear;
  const auto weight = [&](std::size_t i) { return is_linear ? inequality(gate).weights[i] : 1; };
  const Int128 bound = is_linear ? inequality(gate).bound : gate.bound;
  for (unsigned row = 1; row < 16; row <<= 1U) {
    Int128 sum = 0;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if ((table_of(operands[i]) & row) != 0) sum += weight(i);
    }
    if (sum <= bound) result |= row;
  }
  return result;
}

void Circuit::measure(Gate& gate, std::span<const Term> operands) const {
  constexpr unsigned wide = 3;
  std::size_t leaves = 0;
  unsigned widest = 1;
  std::size_t together = 0;  // of the negated operands, as one disjunction
  for (const Term operand : operands) {
    leaves += operand.is_gate() ? this->gate(operand).leaves : 1;
    widest = std::max(widest, width(operand));
    together += width(~operand);
  }
  const bool of_literals = leaves == operands.size();
  std::array<std::size_t, 2> widths{wide, wide};
  switch (gate.kind) {
    case Gate::Kind::all: widths = {widest, together}; break;
    case Gate::Kind::parity: break;
    case Gate::Kind::at_most:
      if (of_literals && gate.bound == 1) widths[0] = 2;
      if (of_literals && gate.bound + 2 == operands.size()) widths[1] = 2;
      break;
    case Gate::Kind::linear:
      if (of_literals && operands.size() + inequality(gate).integers.size() <= 2) widths = {2, 2};
      for (const auto& integer : inequality(gate).integers) leaves += integer.atom.bits();
      break;
  }
  if (gate.is_small)
    widths = {std::has_single_bit(gate.table) ? 1U : 2U,
              std::has_single_bit(gate.table ^ 0xFU) ? 1U : 2U};
  gate.leaves = static_cast<std::uint16_t>(std::min<std::size_t>(leaves, UINT16_MAX));
  for (std::size_t sign = 0; sign < 2; ++sign)
    gate.widths[sign] = static_cast<std::uint8_t>(std::min<std::size_t>(widths[sign], wide));
}

Term Circuit::make(Gate::Kind kind, std::span<const Term> operands, std::uint32_t bound) {
  Gate gate{kind,
            Gate::Form::plain,
            false,
            false,
            0,
            {},
            bound,
            static_cast<std::uint32_t>(operands_.size()),
            static_cast<std::uint32_t>(operands.size()),
            0,
            {},
            ++gates_made_};
  gate.is_small = (kind != Gate::Kind::linear || inequality(gate).integers.empty()) &&
                  find_variables(operands, gate.variables);
  if (gate.is_small) {
    const unsigned table = tabulate(gate, operands);
    if (table == 0 || table == 0xFU) return Term::constant(table != 0);
    for (std::size_t i = 0; i < 2; ++i) {
      const bool is_negation = table == (variable_table[i] ^ 0xFU);
      if (table == variable_table[i] || is_negation)
        return Term(Literal(gate.variables[i], is_negation));
    }
    gate.table = static_cast<std::uint8_t>(table);
    gate.is_reversed =
        operands[0].is_literal() && operands[0].literal().variable() != gate.variables[0];
  }
  measure(gate, operands);
  for (const Term operand : operands) operands_.push_back(operand);
  gates_.push_back(gate);
  return Term(id_at<GateId>(gates_.size() - 1));
}

}  // namespace tsat::compiler
