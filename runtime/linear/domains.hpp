#pragma once

#include <optional>

#include "runtime/adjacency.hpp"
#include "runtime/assignment.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// Which integer or choice each bit of a formula belongs to. Those are known by their definitions.
class Domains {
 public:
  /// The bit for `x == k`, where k is at `position`.
  struct Equality {
    std::uint32_t position;
    Variable bit;
  };

  explicit Domains(const Formula& formula);

  const Formula& formula() const { return formula_; }
  /// `none` for a boolean.
  DefinitionId owner(Variable bit) const {
    return owners_.empty() ? none<DefinitionId> : owners_[index(bit)];
  }
  /// The integer that this is a bound of, or null.
  const Definition* ladder_of(Variable bit) const;
  /// Whether it says that its owner has one certain value.
  bool is_value(Literal literal) const;
  std::span<const Equality> equalities(DefinitionId ladder) const {
    return equalities_[index(ladder)];
  }

  /// The literals of an integer or a choice that `is_value`, with their positions.
  std::vector<std::pair<Literal, std::size_t>> values(DefinitionId id) const;
  /// Sets all the bits of an integer or a choice.
  void assign(DefinitionId id, std::size_t position, Assignment& values) const;

 private:
  const Formula& formula_;
  Buffer<DefinitionId> owners_;
  Adjacency<Equality> equalities_;
};

}  // namespace tsat::runtime
