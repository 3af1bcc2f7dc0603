// How a solution meets the goals, as every format tells it.
#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

struct ObjectiveRow {
  Origin origin;  ///< of the statement, or of the first weighted wish
  bool is_maximum;
  runtime::Score score;

  /// "minimize finish", or the label.
  std::string title() const;
  /// "the least possible", "none is below 600"
  std::string standing() const;
};

/// The program's own, in order. A list of solutions has none.
std::vector<ObjectiveRow> objective_rows(const Program& program, const Solved& solved,
                                         Control& control);

/// A variable whose value differs from the one in the file that it was to stay near.
struct Change {
  Declared variable;
  compiler::Value from;
  compiler::Value to;
};

std::vector<Change> changes_in(const Solved& solved);
/// "3 of 448 variables, the fewest possible"
std::string summary_of_changes(const Solved& solved);
/// Counts the variables that only the file or only the model has. Empty if there are none.
std::string note_on_strangers(const Program& program, const Configuration& near);

struct RefusalRow {
  /// Something that stands against the wish.
  struct Opponent {
    Role role;
    Origin origin;
  };

  Origin wish;
  std::int64_t weight = 0;
  const runtime::Obstacle* obstacle = nullptr;  ///< null if none was looked for, or found in time
  std::vector<Opponent> opponents{};
};

/// For some of the refused wishes, in order.
std::vector<RefusalRow> refusal_rows(const Program& program, const Solved& solved,
                                     std::span<const ConstraintId> wishes, Control& control);

/// The opponents of one statement, told as one.
struct OpponentGroup {
  const RefusalRow::Opponent* first;
  std::size_t count = 1;

  /// "the wish ann is free on mon, and 3 more like it"
  std::string words() const;
};

std::vector<OpponentGroup> group_opponents(const RefusalRow& refusal);

/// "drop 2 of 9 constraints, and the rest can hold"
std::string summary_of(const Program& program, const runtime::Repair& repair);

/// What the headline says of a solution, if there is an objective.
std::string_view optimality_in_words(const Solved& solved);

}  // namespace tsat::report
