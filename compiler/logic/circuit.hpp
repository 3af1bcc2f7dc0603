#pragma once

#include <array>
#include <span>

#include "compiler/logic/term.hpp"

namespace tsat::compiler {

struct Gate {
  enum class Kind : std::uint8_t {
    all,      ///< a disjunction is a negated `all` of negated operands
    parity,   ///< an odd number hold
    at_most,  ///< at most `bound` hold
  };

  Kind kind;
  bool is_arrow;  ///< it was written `a -> b`
  /// Whether it depends on just `variables`. Bit `a + 2b` of `table` is then its value when they
  /// are a and b.
  bool is_small;
  std::uint8_t table;
  std::array<Variable, 2> variables;
  std::uint32_t bound;
  std::uint32_t first_operand;
  std::uint32_t operand_count;
};

/// Formulas as a graph of gates. Making a gate normalises it: constants fold away, and whatever
/// depends on one variable becomes a literal. The spans given to it are scratch space.
class Circuit {
 public:
  Term all(std::span<Term> operands);
  Term any(std::span<Term> operands);
  Term implies(Term condition, Term consequence);
  Term parity(std::span<Term> operands);
  Term differ(Term a, Term b);
  Term at_most(std::int64_t bound, std::span<Term> operands);
  Term exactly(std::int64_t number, std::span<Term> operands);

  std::size_t size() const { return gates_.size(); }
  const Gate& gate(Term term) const { return gates_[index(term.gate())]; }
  std::span<const Term> operands(const Gate& gate) const {
    return {operands_.data() + gate.first_operand, gate.operand_count};
  }
  /// The truth table of a term whose gate is small.
  unsigned table(Term term) const {
    return term.negated() ? ~gate(term).table & 0xFU : gate(term).table;
  }

  /// Forgets the gates made since `size()` was `count`.
  void truncate(std::size_t count) {
    if (count == gates_.size()) return;
    operands_.resize(gates_[count].first_operand);
    gates_.resize(count);
  }

 private:
  Term both(Literal a, Literal b);
  Term make(Gate::Kind kind, std::span<const Term> operands, std::uint32_t bound = 0);
  bool find_variables(std::span<const Term> operands, std::array<Variable, 2>& variables) const;
  unsigned tabulate(const Gate& gate, std::span<const Term> operands) const;

  Buffer<Gate> gates_;
  Buffer<Term> operands_;
};

}  // namespace tsat::compiler
