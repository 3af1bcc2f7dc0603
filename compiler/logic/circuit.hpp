#pragma once

#include <array>
#include <span>

#include "compiler/logic/linear.hpp"

namespace tsat::compiler {

/// A weighted sum of a gate's operands and of integer variables is at most `bound`.
struct Inequality {
  std::vector<std::int64_t> weights;  ///< of the operands
  std::vector<Scaled<Declared>> integers;
  Int128 bound;
  std::int64_t unit = 1;  ///< what its numbers were divided by
};

struct Gate {
  enum class Kind : std::uint8_t {
    all,      ///< a disjunction is a negated `all` of negated operands
    parity,   ///< an odd number hold
    at_most,  ///< at most `bound` hold
    linear,   ///< the inequality that `bound` numbers holds
  };
  /// What an `all` of two operands stands for.
  enum class Form : std::uint8_t { plain, negated_arrow, equality };

  Kind kind;
  Form form;
  /// Whether it depends on just `variables`. Bit `a + 2b` of `table` is then its value when they
  /// are a and b.
  bool is_small;
  bool is_reversed;  ///< the second of `variables` was written first
  std::uint8_t table;
  std::array<Variable, 2> variables;
  std::uint32_t bound;
  std::uint32_t first_operand;
  std::uint32_t operand_count;
  std::uint16_t leaves;  ///< of its whole tree, up to the most that fit
  std::array<std::uint8_t, 2>
      widths;            ///< by sign, the literals in its longest clause: 1, 2, or 3 for more
  std::uint64_t serial;  ///< tells it from the gates that had its id before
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

  /// The weights must have no operand that is constant.
  Term linear(Inequality inequality, std::span<const Term> operands);
  /// That a variable has the value at `position`.
  Term has_value(Declared variable, std::size_t position);

  std::size_t size() const { return gates_.size(); }
  const Gate& gate(Term term) const { return gates_[index(term.gate())]; }
  std::span<const Term> operands(const Gate& gate) const {
    return {operands_.data() + gate.first_operand, gate.operand_count};
  }
  const Inequality& inequality(const Gate& gate) const { return inequalities_[gate.bound]; }
  unsigned width(Term term) const {
    return term.is_gate() ? gate(term).widths[term.negated() ? 1 : 0] : 1;
  }
  /// The truth table of a term whose gate is small.
  unsigned table(Term term) const {
    return term.negated() ? ~gate(term).table & 0xFU : gate(term).table;
  }

  /// No gate made so far will be forgotten.
  void keep_all() { kept_ = gates_.size(); }
  /// Forgets the gates made since `size()` was `count`.
  void truncate(std::size_t count) {
    count = std::max(count, kept_);
    if (count == gates_.size()) return;
    while (!inequality_gates_.empty() && index(inequality_gates_.back()) >= count) {
      inequality_gates_.pop_back();
      inequalities_.pop_back();
    }
    operands_.resize(gates_[count].first_operand);
    gates_.resize(count);
  }

 private:
  Term both(Literal a, Literal b);
  Term make(Gate::Kind kind, std::span<const Term> operands, std::uint32_t bound = 0);
  bool find_variables(std::span<const Term> operands, std::array<Variable, 2>& variables) const;
  unsigned tabulate(const Gate& gate, std::span<const Term> operands) const;
  void measure(Gate& gate, std::span<const Term> operands) const;

  Buffer<Gate> gates_;
  Buffer<Term> operands_;
  std::vector<Inequality> inequalities_;
  std::vector<GateId> inequality_gates_;
  std::uint64_t gates_made_ = 0;
  std::size_t kept_ = 0;
};

}  // namespace tsat::compiler
