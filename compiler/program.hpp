#pragma once

#include <memory>
#include <vector>

#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"
#include "compiler/origin.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

class LaserBoard;
struct UserFunction;

/// What an input gives reports to draw.
using Figure = std::variant<std::monostate, std::shared_ptr<const LaserBoard>>;

/// One file, text or assumption of a program.
struct Input {
  std::string name;
  bool is_assumption = false;
  ConstraintId first_constraint{};
  ConstraintId first_wish{};
  std::unique_ptr<Origins> origins;
  Figure figure{};

  ConstraintId first(Role role) const { return role == Role::wish ? first_wish : first_constraint; }
};

/// What `let`, `param` and `enum` define at the top level.
struct Constant {
  enum class Kind : std::uint8_t { plain, enumeration, enum_member };

  Value value;
  Kind kind = Kind::plain;
};

/// A compiled model: its clauses, and all that is needed to speak of them in the user's words.
struct Program {
  Formula formula;
  Formula wishes;  ///< over the same user variables
  Names names;
  std::vector<Input> inputs;
  std::vector<Constant> constants;
  std::vector<std::shared_ptr<const UserFunction>> functions;
  Circuit circuit;  ///< of the formulas among the constants
  std::vector<Diagnostic> warnings;
  SizeLimit limit{small_job};  ///< which questions keep to as well

  const Formula& formula_for(Role role) const { return role == Role::wish ? wishes : formula; }
  const Input& input_of(Role role, ConstraintId id) const;
  Claim claim(Literal literal) const;
  /// Those that tell solutions apart: all but the hidden ones.
  Buffer<Variable> shown_variables() const;
  /// The ids of an input's constraints.
  runtime::Constraints constraints_of(const Input& input) const;

  /// Visits the origins of constraints, which must be in rising order. One call for many is much
  /// cheaper than many calls.
  void describe(Role role, std::span<const ConstraintId> ids, Detail detail, Control& control,
                const std::function<void(ConstraintId, const Origin&)>& visit) const;
};

}  // namespace tsat::compiler
