#pragma once

#include <map>
#include <span>

#include "report/answer.hpp"
#include "report/phrase.hpp"

namespace tsat::report {

using KnownOrigins = std::map<ConstraintId, Origin>;

/// Sorts them, each once, as `describe` needs.
void sort_distinct(Constraints& ids);

KnownOrigins origins_of(const Program& program, Role role, Constraints ids, Control& control);
/// The origins of these drops and of all that their conflicts cite, found in one pass over the
/// source.
KnownOrigins origins_cited(const Program& program, std::span<const runtime::Drop> drops,
                           Control& control);

/// The same for the reasons of these findings.
KnownOrigins origins_cited(const Program& program, std::span<const Linted::Finding> findings,
                           Control& control);

/// "kiosk is false", or after "needs", "kiosk to be false".
enum class Mood : std::uint8_t { stated, needed };

/// A conflict or a reason beside the program that it is about. Every format renders this.
class Explanation {
 public:
  Explanation(const Program& program, const Reason& reason, Control& control)
      : program_(program), reason_(reason), control_(control) {}

  Explanation(const Program& program, const Reason& reason, Control& control,
              const KnownOrigins& known)
      : program_(program), reason_(reason), control_(control), known_(&known) {}

  Explanation(const Program& program, const Reason& reason, Control& control,
              const Proposition& goal, const KnownOrigins* known = nullptr)
      : program_(program), reason_(reason), control_(control), known_(known), goal_(&goal) {}

  const Program& program() const { return program_; }
  const Reason& reason() const { return reason_; }
  /// What `why` was asked about, or null.
  const Proposition* goal() const { return goal_; }
  std::span<const ConstraintId> constraints() const { return reason_.constraints; }
  std::span<const Step> steps() const {
    return reason_.proof ? std::span<const Step>(reason_.proof->steps) : std::span<const Step>();
  }
  std::span<const Literal> premises(const Step& step) const {
    return reason_.proof ? reason_.proof->from(step) : std::span<const Literal>();
  }
  std::size_t constraints_in_model() const { return program_.formula.constraints(); }

  /// These also know the literal that stands for a goal in its steps.
  Phrase statement(Literal literal, Mood mood = Mood::stated) const;
  std::string spelling(Literal literal) const;
  bool is_goal(Literal literal) const {
    return literal.variable() == runtime::formula_goal(program_.formula).variable();
  }
  /// The SCC's variables. Of the run of an integer's bounds in it, just the ends and those that the
  /// steps use.
  std::vector<Variable> scc() const;

  /// The place of a constraint in `constraints()`.
  std::size_t place_of(ConstraintId id) const;
  /// "[3]", counting from 1.
  std::string reference(ConstraintId id) const {
    return id == runtime::background ? "logic" : '[' + std::to_string(place_of(id) + 1) + ']';
  }
  /// `Program::describe`, unless the origins are known.
  void describe(std::span<const ConstraintId> ids, Detail detail,
                const std::function<void(ConstraintId, const Origin&)>& visit) const;
  /// Calls `visit` for each user literal in a constraint's clauses.
  void for_each_literal(ConstraintId id, const std::function<void(Literal)>& visit) const;

  /// The variables of a constraint's clauses, in order.
  std::vector<Declared> variables_of(ConstraintId id) const;

  /// "these 4 of 9 constraints cannot all hold", or with a goal, "… force it". For a sum, its
  /// totals.
  std::string summary() const;
  /// What the reader should know is missing, if anything.
  std::vector<std::string> caveats() const;
  /// The way out of a minimal clash. A sum has advice of its own.
  std::string_view advice() const;

 private:
  runtime::DefinitionId definition_of(Variable helper) const;

  const Program& program_;
  const Reason& reason_;
  Control& control_;
  const KnownOrigins* known_ = nullptr;
  const Proposition* goal_ = nullptr;
  mutable Buffer<runtime::DefinitionId> definitions_;  // by variable, once asked for
};

/// "release.tsat:4", or what reads better for an assumption or a puzzle.
std::string place_text(const Origin& origin);
inline std::string loop_value_text(const compiler::Value& value) {
  return type_of(value) == compiler::Type::string ? compiler::plain_text(value, 40)
                                                  : compiler::brief_text(value);
}
/// "i = 3, j = 4"
std::string loop_values_text(const Origin& origin);
/// The rule filled in, and its loop values if that does not show them.
std::string rule_text(const Origin& origin);
/// Its label, or else its rule.
inline std::string title_of(const Origin& origin) {
  return origin.label ? *origin.label : rule_text(origin);
}
inline std::string_view without_folders(std::string_view file) {
  return file.substr(file.rfind('/') + 1);
}
/// What a sentence calls it: its label in quotes, or its rule in backticks.
std::string citation(const Origin& origin, std::size_t most);
Phrase statement_of(const Program& program, Literal literal, Mood mood = Mood::stated);
/// "x is true", "n is 3".
Phrase statement_of(const Program& program, Setting setting);
/// That it holds, or that it does not.
Phrase statement_of(const Program& program, const Proposition& goal, bool holds);
/// A literal as text output spells it.
inline std::string short_spelling(const Program& program, Literal literal) {
  return program.names.spell(literal, Quoting::where_needed);
}

}  // namespace tsat::report
