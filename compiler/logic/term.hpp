#pragma once

#include "compiler/core_types.hpp"

namespace tsat::compiler {

enum class GateId : std::uint32_t {};

/// A boolean expression in 32 bits: a constant, a literal, or a gate of a `Circuit`, perhaps
/// negated.
class Term {
 public:
  Term() = default;
  constexpr explicit Term(Literal literal) : code_(literal.code()) {}
  constexpr explicit Term(GateId gate) : code_(first_gate + 2 * index(gate)) {}
  static constexpr Term constant(bool value) { return from_code(value ? truth : truth + 1); }

  constexpr bool is_literal() const { return code_ < truth; }
  constexpr bool is_constant() const { return (code_ & ~1U) == truth; }
  constexpr bool is_gate() const { return code_ >= first_gate; }
  constexpr bool is(bool value) const { return *this == constant(value); }
  constexpr bool negated() const { return (code_ & 1U) != 0; }
  constexpr Literal literal() const { return Literal::from_code(code_); }
  constexpr GateId gate() const { return GateId{(code_ - first_gate) / 2}; }

  constexpr Term operator~() const { return from_code(code_ ^ 1U); }
  constexpr Term negated_if(bool condition) const { return condition ? ~*this : *this; }
  constexpr auto operator<=>(const Term&) const = default;

 private:
  static constexpr std::uint32_t truth = 1U << 31U;  // just above every user literal
  static constexpr std::uint32_t first_gate = truth + 2;

  static constexpr Term from_code(std::uint32_t code) { return Term(Literal::from_code(code)); }

  std::uint32_t code_;
};

}  // namespace tsat::compiler
