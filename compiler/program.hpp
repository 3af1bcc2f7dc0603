#pragma once

#include <memory>
#include <vector>

#include "compiler/language/circuit.hpp"
#include "compiler/names.hpp"
#include "compiler/origin.hpp"

namespace tsat::compiler {

class LaserBoard;

/// One file, text or assumption of a program.
struct Input {
  std::string name;
  bool is_assumption = false;
  ConstraintId first_constraint{};
  ConstraintId first_wish{};
  std::unique_ptr<Origins> origins;

  ConstraintId first(Role role) const { return role == Role::wish ? first_wish : first_constraint; }
};

/// What `let`, `param` and `enum` define at the top level.
struct Constant {
  Value value;
  bool is_enum_member = false;
};

/// A compiled model: its clauses, and all that is needed to speak of them in the user's words.
struct Program {
  Formula formula;
  Formula wishes;  ///< over the same user variables
  Names names;
  std::vector<Input> inputs;
  std::vector<Constant> constants;
  Circuit circuit;  ///< of the formulas among the constants

  bool is_katu = false;
  std::shared_ptr<const LaserBoard> laser_board;

  const Formula& formula_for(Role role) const { return role == Role::wish ? wishes : formula; }
  const Input& input_of(Role role, ConstraintId id) const;
  /// The ids of an input's constraints.
  runtime::Constraints constraints_of(const Input& input) const;

  /// Visits the origins of constraints, which must be in rising order. One call for many is much
  /// cheaper than many calls.
  void describe(Role role, std::span<const ConstraintId> ids, Detail detail,
                const std::function<void(ConstraintId, const Origin&)>& visit) const;
};

}  // namespace tsat::compiler
