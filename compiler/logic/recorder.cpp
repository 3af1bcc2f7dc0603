#include "compiler/logic/recorder.hpp"

#include <ranges>

namespace tsat::compiler {

using runtime::Inequalities, runtime::Quantity;

void Recorder::record_comparison(std::span<const Literal> unless, Term comparison) {
  if (!can_record(unless)) return;
  Inequalities& list = writer_.formula().inequalities();
  const Gate& gate = circuit_.gate(comparison);
  const Inequality* const sum =
      gate.kind == Gate::Kind::linear ? &circuit_.inequality(gate) : nullptr;
  Inequalities::Header header{.unit = sum != nullptr ? sum->unit : 1,
                              .owner = id_at<ConstraintId>(writer_.formula().constraints()),
                              .is_lower = comparison.negated(),
                              .counts_negations = true};
  Int128 bound = (sum != nullptr ? sum->bound : gate.bound) + (header.is_lower ? 1 : 0);
  Int128 least = 0;
  Int128 greatest = 0;
  const auto operands = circuit_.operands(gate);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const std::int64_t weight = sum != nullptr ? sum->weights[i] : 1;
    if (operands[i].is_literal() && !operands[i].negated()) header.counts_negations = false;
    if (add(weight, operands[i], true)) {
      greatest += weight;
    } else if (header.is_lower) {
      bound -= weight;
    }
  }
  for (std::size_t i = 0; sum != nullptr && i < sum->integers.size(); ++i) {
    const auto& [coefficient, x] = sum->integers[i];
    list.add(coefficient, {Quantity::Kind::integer, std::array{x.bit(0)}});
    const auto [low, high] = bounds_of({coefficient, x});
    least += low;
    greatest += high;
  }

  const Int128 room = header.is_lower ? bound - least : greatest - bound;
  if (room <= 0 || !runtime::fits_64_bits(room) || !runtime::fits_64_bits(bound)) {
    list.abandon();
    return;
  }
  header.room = static_cast<std::int64_t>(room);
  for (const Literal literal : unless) list.add_excuse(literal, header);
  header.bound = static_cast<std::int64_t>(bound);
  list.end(header);
}

void Recorder::record_disjunction(std::span<const Literal> literals,
                                  std::span<const Term> compounds) {
  if (!can_record(literals)) return;
  Inequalities& list = writer_.formula().inequalities();
  for (const Literal literal : literals) list.add(literal);
  // A new bit could make a binary model wide.
  if (std::ranges::all_of(compounds, [&](Term compound) { return add(1, compound, false); })) {
    list.end({.bound = 1,
              .owner = id_at<ConstraintId>(writer_.formula().constraints()),
              .is_lower = true,
              .is_clause = true});
  } else {
    list.abandon();
  }
}

bool Recorder::can_record(std::span<const Literal> literals) {
  return !writer_.is_defining() && std::ranges::none_of(literals, [&](Literal literal) {
    return writer_.formula().is_helper(literal);
  });
}

bool Recorder::add(std::int64_t weight, Term summand, bool may_make_bits) {
  Inequalities& list = writer_.formula().inequalities();
  if (summand.is_literal() && weight == 1) {
    list.add(summand.literal());
    return true;
  }
  const bool is_any = summand.negated();
  if (!flatten(summand.negated_if(is_any), may_make_bits)) return false;
  for (Literal& literal : flat_) literal = is_any ? ~literal : literal;
  list.add(weight, {is_any ? Quantity::Kind::any : Quantity::Kind::all, flat_});
  return true;
}

// Leaves the literals in `flat_`. The limit keeps a formula that is used many times cheap.
bool Recorder::flatten(Term conjunction, bool may_make_bits) {
  constexpr std::size_t most_leaves = 64;
  if (conjunction.is_gate() && circuit_.gate(conjunction).leaves > most_leaves) return false;
  flat_.clear();
  for (unopened_.assign(1, conjunction); !unopened_.empty();) {
    const Term term = unopened_.back();
    unopened_.pop_back();
    const auto literal = term.is_literal() ? term.literal() : equality_bit_(term, may_make_bits);
    if (literal) {
      flat_.push_back(*literal);
      continue;
    }
    if (term.negated() || circuit_.gate(term).kind != Gate::Kind::all) return false;
    for (const Term operand : std::views::reverse(circuit_.operands(circuit_.gate(term))))
      unopened_.push_back(operand);
  }
  return true;
}

}  // namespace tsat::compiler
