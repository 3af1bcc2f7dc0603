#pragma once

#include <memory>
#include <vector>

#include "compiler/data/files.hpp"
#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"
#include "compiler/origin.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

class LaserBoard;
struct FeatureTree;
struct UserFunction;

/// What an input gives reports to draw.
using Figure = std::variant<std::monostate, std::shared_ptr<const LaserBoard>,
                            std::shared_ptr<const FeatureTree>>;

/// One file, text or assumption of a program.
struct Input {
  std::string name;
  bool is_assumption = false;
  bool has_statements = true;  ///< its constraints are rules that its author could delete
  std::array<ConstraintId, roles.size()> firsts{};
  std::shared_ptr<Origins> origins;
  Figure figure{};

  ConstraintId first(Role role) const { return firsts.at(index(role)); }
};

/// What `let`, `param` and `enum` define at the top level.
struct Constant {
  enum class Kind : std::uint8_t { plain, enumeration, enum_member };

  Value value;
  Kind kind = Kind::plain;
};

/// An objective, or all the weighted wishes together.
struct Aim {
  Role role;
  ConstraintId id;            ///< of the objective, or of the first of those wishes
  std::size_t wishes_before;  ///< in the source
  bool is_maximum = false;
  Linear expression{};  ///< of an objective, over the program's circuit
};

/// What a `show` asks for: declared variables, or values that follow from them.
struct Show {
  std::string name;
  std::optional<ArrayId> array{};  ///< if it is one of those that are declared
  bool is_derived = false;
  std::vector<Dimension> dimensions{};  ///< of the rest
  std::vector<Value> values{};          ///< row by row, over the program's circuit
};

/// A compiled model: its clauses, and all that is needed to speak of them in the user's words.
struct Program {
  Formula formula;
  Formula wishes;                                ///< over the same user variables
  std::map<ConstraintId, std::int64_t> weights;  ///< of the wishes that have one
  std::vector<Aim> aims;                         ///< in source order
  std::vector<Show> shows;
  std::shared_ptr<Files> files = std::make_shared<Files>();
  Names names;
  std::vector<Input> inputs;
  std::vector<Constant> constants;
  std::vector<std::shared_ptr<const UserFunction>> functions;
  Circuit circuit;  ///< of the formulas in the constants, the objectives and the shows
  std::vector<Diagnostic> warnings;
  SizeLimit limit{small_job};               ///< which questions keep to as well
  std::shared_ptr<const Program> original;  ///< if this is a copy, which points into that

  /// How many there are, and so the id of the next.
  std::size_t count(Role role) const;
  bool has_goals() const { return wishes.constraints() > 0 || !aims.empty(); }
  /// 0 if it has none.
  std::int64_t weight_of(ConstraintId wish) const;
  const Input& input_of(Role role, ConstraintId id) const;
  Claim claim(Literal literal) const;
  /// Those that tell solutions apart: all but the hidden ones.
  Buffer<Variable> shown_variables() const;
  /// The ids of an input's constraints.
  runtime::Constraints constraints_of(const Input& input) const;

  /// Visits the origins of constraints, which must be in rising order. One call for many is much
  /// cheaper than many calls. `formulas` is the query's circuit.
  void describe(Role role, std::span<const ConstraintId> ids, Detail detail, Control& control,
                const std::function<void(ConstraintId, const Origin&)>& visit,
                Circuit* formulas = nullptr) const;
};

}  // namespace tsat::compiler
