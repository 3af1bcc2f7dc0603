// What a question finds.
#pragma once

#include <memory>
#include <utility>

#include "options.hpp"

namespace tsat {

enum class Status : std::uint8_t {
  satisfiable,
  unsatisfiable,
  forced,
  not_forced,
  repaired,
  nothing_to_drop,
  unrepairable,
  ok,
  broken,
  findings,
  unknown,
};
inline constexpr std::array status_names{
    "satisfiable", "unsatisfiable",   "forced",       "not_forced",
    "repaired",    "nothing_to_drop", "unrepairable", "ok",
    "broken",      "findings",        "unknown"};

/// A constraint as the user wrote it.
struct Constraint {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string text;
  std::optional<std::string> label;
  std::vector<std::pair<std::string, std::string>>
      bindings;                       ///< loop names, with their values as JSON
  std::optional<std::size_t> clause;  ///< counted from 1, for plain clauses
  std::string note;                   ///< what its text does not show
};

struct Step {
  enum class Kind : std::uint8_t { suppose, derive, clash };

  static constexpr std::size_t by_logic = SIZE_MAX;

  Kind kind = Kind::derive;
  Literal literal = 0;  ///< not for a clash
  std::size_t by = 0;   ///< a place in `constraints`, or `by_logic`; not for a supposition
  std::vector<Literal> from;
};

/// Inequalities in whole numbers. Take each so many times and add them up: every term cancels, and
/// 0 is left to be at least `short_by`.
struct Sum {
  struct Part {
    std::size_t by = 0;     ///< a place in `constraints`, or `Step::by_logic`
    bool supposed = false;  ///< it follows from the opposite of `why`'s formula
    std::int64_t times = 1;
    /// Each is an integer variable, or a formula that counts 0 or 1, with its coefficient.
    std::vector<std::pair<std::string, std::int64_t>> terms;
    std::int64_t at_least = 0;
  };

  std::int64_t short_by = 0;
  std::vector<Part> parts;
};

/// Constraints that cannot all hold or, from `why`, that force a literal.
struct Conflict {
  bool minimal = false;
  std::vector<Constraint> constraints;
  std::optional<std::vector<Step>> steps;
  std::vector<Literal> scc;
  Literal goal = 0;        ///< what stands for `why`'s formula in the steps
  std::optional<Sum> sum;  ///< instead of the steps, where it is shorter to read
};

/// The values that some solution gives a variable: all of them, or for an integer the least and the
/// greatest.
struct Possible {
  std::string variable;
  std::vector<Value> values;
};

struct Drop {
  Constraint constraint;
  Conflict conflict;  ///< with no constraints if it was not asked for, or the run was stopped first
};

/// An objective, or the total weight of the refused wishes at the place of the first that has one.
struct Objective {
  Constraint statement;
  bool maximize = false;
  std::int64_t value = 0;
  std::int64_t bound = 0;  ///< no solution that meets the earlier goals as well is better
};

struct Change {
  std::string variable;
  Value from, to;
};

/// A refused wish, with its weight or else with what it cannot hold beside.
struct Refusal {
  Constraint wish;
  std::int64_t weight = 0;
  bool explained = false;  ///< the rest was asked for, and found with a fair amount of work
  bool minimal = false;
  std::vector<Constraint> constraints{};
  std::vector<Constraint> wishes{};      ///< granted before it
  std::vector<Constraint> objectives{};  ///< at their best
};

struct Finding {
  FindingKind kind = FindingKind::dead;
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string subject;  ///< a feature, a name, or the text of a constraint
  std::string message;
  std::optional<Conflict> reason{};  ///< as `why` gives one
};

/// What a question found. It keeps its model's contents alive, and copies are cheap.
class Answer {
 public:
  /// What a question that was stopped gives, for when loading was.
  static Answer unknown(std::optional<Phase> phase = {});

  Status status() const;
  bool has_solution() const;
  /// Whether a literal holds in the solution, which there must be.
  bool value(Literal literal) const;
  /// The value of the variable that `name` spells, such as `start["dig"]`.
  Value value_of(const std::string& name) const;
  /// Each variable's name and value, in the solution or, from `forced`, in all solutions.
  std::vector<std::pair<std::string, Value>> values() const;

  /// The same for what `show` derives from the solution. A `null` is left out.
  std::vector<std::pair<std::string, Value>> shown() const;
  /// The conflict, or the reason that `why` found.
  std::optional<Conflict> conflict() const;
  /// Whether it was proved that no solution meets the goals better, and that no repair drops fewer
  /// if that was asked.
  bool optimal() const;
  std::vector<Objective> objectives() const;
  /// From the solution that it was to stay near.
  std::vector<Change> changes() const;
  std::vector<Constraint> refused() const;
  /// The same wishes, with the reasons.
  std::vector<Refusal> refusals() const;
  /// The wishes that a run which was stopped had neither granted nor refused.
  std::vector<Constraint> undecided() const;
  /// The forced booleans. `values` has the other variables too.
  std::vector<Literal> forced() const;
  /// From `forced`, the variables that have lost some values and have several left.
  std::vector<Possible> possible() const;
  std::vector<Drop> drops() const;
  std::vector<Constraint> broken() const;
  /// By kind, and then in the order of the inputs.
  std::vector<Finding> findings() const;

  /// A solve under assumptions leaves its conflict, or its tidying, until someone asks for it. This
  /// does that work now, within bounds. The stop flag makes it throw `Stopped`, and do nothing.
  void finish(const Control& control = {}) const;

  /// Text and JSON suit every answer, HTML those of `solve`, `why` and `repair`, and the other
  /// formats those of `solve`. Once `control` says
  /// stop, it has a moment to finish, with costly labels as they were written. A conflict that is
  /// too long for that is left out; anything else that is throws `Stopped`.
  void write(const Sink& sink, const Style& style = {}, const Control& control = {}) const;
  std::string to_string(const Style& style = {}) const;

  struct State;
  explicit Answer(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

}  // namespace tsat
