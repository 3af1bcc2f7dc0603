#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "compiler/program.hpp"
#include "runtime/questions/repair.hpp"

namespace tsat::report {

// The words of the layers below that every format speaks.
using compiler::abridged, compiler::counted, compiler::grouped;
using compiler::Detail, compiler::Names, compiler::Origin, compiler::Program, compiler::Quoting,
    compiler::Role;
using runtime::Assignment, runtime::Buffer, runtime::Constraints, runtime::Reasoning, runtime::Step;
using runtime::ConstraintId, runtime::Literal, runtime::Variable;
using runtime::id_at, runtime::index, runtime::none;

struct Solved {
  Assignment solution;
  Constraints refused;  ///< wishes
};

struct Unsatisfiable {
  std::optional<Reasoning> conflict;
  std::vector<Literal> assumed;  ///< facts whose ids follow the program's constraints
};

struct Forced {
  Literal literal;
  std::optional<Reasoning> reason;
};

struct NotForced {
  Literal literal;
  Assignment solution;
};

struct SharedValues {
  Buffer<Literal> literals;
};

struct Repaired {
  std::vector<runtime::Drop> drops;  ///< none if there was nothing to drop
  Assignment solution;
};

struct Unrepairable {
  Reasoning conflict;
};

struct Checked {
  std::optional<Assignment> given;  ///< the configuration that was checked, if any
  Constraints broken;
};

/// The work was stopped first.
struct Unknown {};

using Answer = std::variant<Solved, Unsatisfiable, Forced, NotForced, SharedValues, Repaired,
                            Unrepairable, Checked, Unknown>;

/// The constraints that have a clause of three or more literals.
inline Constraints wide_constraints(const runtime::Formula& formula) {
  Constraints wide;
  for (std::size_t w = 0; w < formula.wide_clauses(); ++w) {
    const auto id = id_at<runtime::WideId>(w);
    if (!formula.clause(id).empty() && (wide.empty() || wide.back() != formula.owner(id)))
      wide.push_back(formula.owner(id));
  }
  return wide;
}

}  // namespace tsat::report
