#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace tsat::runtime {

enum class Variable : std::uint32_t {};

/// One thing that the user wrote. It may lower to any number of clauses.
enum class ConstraintId : std::uint32_t {};

/// Stands for the clauses that define variables, which are always on and never cited.
constexpr ConstraintId background{UINT32_MAX - 1};
/// The part of the background that defines some variables.
enum class DefinitionId : std::uint32_t {};

/// The place of an id in the arrays that it indexes.
template <typename Id>
  requires std::is_enum_v<Id>
constexpr std::uint32_t index(Id id) {
  return static_cast<std::uint32_t>(id);
}

template <typename Id>
constexpr Id id_at(std::size_t position) {
  return static_cast<Id>(position);
}

/// The id that stands for "there is none".
template <typename Id>
constexpr Id none = static_cast<Id>(UINT32_MAX);

/// A variable or its negation: twice the variable, plus one if it is negated.
class Literal {
 public:
  Literal() = default;
  constexpr explicit Literal(Variable variable, bool negative = false)
      : code_(index(variable) << 1U | static_cast<std::uint32_t>(negative)) {}

  static constexpr Literal from_code(std::size_t code) {
    return Literal(id_at<Variable>(code >> 1U), (code & 1U) != 0);
  }
  /// From DIMACS's numbering, in which variables count from 1 and a minus sign negates.
  static constexpr Literal from_number(std::int32_t number) {
    const auto magnitude = static_cast<std::size_t>(number < 0 ? -number : number);
    return Literal(id_at<Variable>(magnitude - 1), number < 0);
  }

  constexpr std::uint32_t code() const { return code_; }
  constexpr Variable variable() const { return Variable{code_ >> 1U}; }
  constexpr bool negative() const { return (code_ & 1U) != 0; }
  constexpr std::int32_t number() const {
    const auto magnitude = static_cast<std::int32_t>(code_ >> 1U) + 1;
    return negative() ? -magnitude : magnitude;
  }

  /// The same sign on another variable.
  constexpr Literal on(Variable other) const { return Literal(other, negative()); }
  constexpr Literal operator~() const {
    Literal opposite = *this;
    opposite.code_ ^= 1U;
    return opposite;
  }
  constexpr auto operator<=>(const Literal&) const = default;

 private:
  std::uint32_t code_;  // no initialiser, so that large arrays of literals are not filled twice
};

/// The clause `first | second`. A fact holds its literal twice.
struct Pair {
  Literal first;
  Literal second;

  constexpr bool is_fact() const { return first == second; }
};

static_assert(sizeof(Pair) == 8 && std::is_trivial_v<Pair>);

}  // namespace tsat::runtime
