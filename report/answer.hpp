#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "compiler/configuration.hpp"
#include "compiler/lint/finding.hpp"
#include "report/shared_values.hpp"
#include "runtime/questions/repair.hpp"

namespace tsat::report {

// The words of the layers below that every format speaks.
using compiler::abridged, compiler::counted, compiler::grouped;
using compiler::Configuration, compiler::Proposition;
using compiler::Declared, compiler::Detail, compiler::Names, compiler::Origin, compiler::Program,
    compiler::Quoting, compiler::Role;
using runtime::Assignment, runtime::Buffer, runtime::Constraints, runtime::Reason, runtime::Step;
using runtime::ConstraintId, runtime::Literal, runtime::Variable;
using runtime::Control, runtime::Solution;
using runtime::id_at, runtime::index, runtime::none;
using sources::abridged_in_middle, sources::signed_grouped;

struct Solved {
  Solution solution;
  std::shared_ptr<const Configuration> near{};  ///< whose changes are then the first score
};

struct Unsatisfiable {
  std::optional<Reason> conflict;
  bool is_cut_short = false;  ///< there was no time to write the conflict
};

struct Forced {
  Proposition goal;
  std::optional<Reason> reason;
};

struct NotForced {
  Proposition goal;
  Solution solution;
};

struct Repaired {
  runtime::Repair repair;      ///< with no drops if there was nothing to drop
  std::optional<Solved> rest;  ///< unless the run was stopped first
};

struct Unrepairable {
  std::optional<Reason> conflict;
};

struct Checked {
  std::optional<Assignment> values;  ///< that were checked, if any
  Constraints broken;
  std::optional<Configuration> file{};  ///< that they came from
};

struct Linted {
  struct Finding : compiler::Finding {
    Proposition goal{};
    std::optional<Reason> reason{};
  };

  static constexpr std::size_t reasons_in_text = 3;  ///< of each kind

  std::vector<Finding> findings;  ///< by kind
};

/// The work was stopped first.
struct Unknown {
  std::optional<runtime::Phase> phase{};  ///< at the stop
};

using Answer = std::variant<Solved, Unsatisfiable, Forced, NotForced, SharedValues, Repaired,
                            Unrepairable, Checked, Linted, Unknown>;

/// The constraints that have a clause of three or more literals.
inline Constraints wide_constraints(const runtime::Formula& formula) {
  Constraints wide;
  for (std::size_t w = 0; w < formula.wide_clauses(); ++w) {
    const auto id = id_at<runtime::WideId>(w);
    if (formula.owner(id) != runtime::background && !formula.clause(id).empty() &&
        (wide.empty() || wide.back() != formula.owner(id)))
      wide.push_back(formula.owner(id));
  }
  return wide;
}

}  // namespace tsat::report
