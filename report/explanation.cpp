#include "report/explanation.hpp"

#include <fmt/format.h>

#include "report/sum_parts.hpp"

namespace tsat::report {

void sort_distinct(Constraints& ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

KnownOrigins origins_of(const Program& program, Role role, Constraints ids, Control& control) {
  sort_distinct(ids);
  KnownOrigins known;
  program.describe(role, ids, Detail::filled, control, [&](ConstraintId id, const Origin& origin) {
    known.emplace_hint(known.end(), id, origin);
  });
  return known;
}

namespace {

void add_cited(Constraints& ids, const std::optional<Reason>& reason) {
  if (reason) ids.insert(ids.end(), reason->constraints.begin(), reason->constraints.end());
}

}  // namespace

KnownOrigins origins_cited(const Program& program, std::span<const runtime::Drop> drops,
                           Control& control) {
  Constraints cited;
  for (const auto& [constraint, conflict] : drops) {
    cited.push_back(constraint);
    add_cited(cited, conflict);
  }
  return origins_of(program, Role::constraint, std::move(cited), control);
}

KnownOrigins origins_cited(const Program& program, std::span<const Linted::Finding> findings,
                           Control& control) {
  Constraints cited;
  for (const Linted::Finding& finding : findings) add_cited(cited, finding.reason);
  return origins_of(program, Role::constraint, std::move(cited), control);
}

std::size_t Explanation::place_of(ConstraintId id) const {
  const auto all = constraints();
  // A conflict of millions is often the whole model, where the id is the place.
  if (index(id) < all.size() && all[index(id)] == id) return index(id);
  return static_cast<std::size_t>(std::ranges::lower_bound(all, id) - all.begin());
}

void Explanation::describe(std::span<const ConstraintId> ids, Detail detail,
                           const std::function<void(ConstraintId, const Origin&)>& visit) const {
  if (known_ != nullptr) {
    for (const ConstraintId id : ids) visit(id, known_->at(id));
    return;
  }
  program_.describe(Role::constraint, ids, detail, control_, visit);
}

void Explanation::for_each_literal(ConstraintId id,
                                   const std::function<void(Literal)>& visit) const {
  const runtime::Formula& formula = program_.formula;
  std::vector<Variable> shared;  // the helpers met so far that stand for a named formula
  const auto look_at = [&](std::span<const Literal> clause) {
    for (const Literal literal : clause) {
      if (!formula.is_helper(literal)) {
        visit(literal);
      } else if (definition_of(literal.variable()) != none<runtime::DefinitionId> &&
                 std::ranges::count(shared, literal.variable()) == 0) {
        shared.push_back(literal.variable());
      }
    }
  };
  formula.for_each_clause(id, look_at);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows on the way
  for (std::size_t next = 0; next < shared.size(); ++next)
    formula.for_each_clause(definition_of(shared[next]), look_at);
}

runtime::DefinitionId Explanation::definition_of(Variable helper) const {
  if (program_.formula.definitions().empty()) return none<runtime::DefinitionId>;
  if (definitions_.empty()) definitions_ = runtime::definitions_by_variable(program_.formula);
  return definitions_[index(helper)];
}

std::vector<Declared> Explanation::variables_of(ConstraintId id) const {
  std::vector<Declared> variables;
  for_each_literal(id, [&](Literal literal) {
    variables.push_back(program_.names.declared(literal.variable()));
  });
  std::ranges::sort(variables, {}, &Declared::first);
  variables.erase(std::ranges::unique(variables, {}, &Declared::first).begin(), variables.end());
  return variables;
}

Phrase Explanation::statement(Literal literal, Mood mood) const {
  if (is_goal(literal) && mood == Mood::stated)
    return statement_of(program_, *goal_, !literal.negative());
  return is_goal(literal) ? Phrase(spelling(literal), Ink::strong)
                          : statement_of(program_, literal, mood);
}

std::string Explanation::spelling(Literal literal) const {
  if (!is_goal(literal)) return program_.names.spell(literal);
  return literal.negative() != goal_->is_negated ? "!(" + goal_->text + ")" : goal_->text;
}

std::vector<Variable> Explanation::scc() const {
  const auto all = reason_.scc();
  const Names& names = program_.names;
  if (!names.has_domains()) return {all.begin(), all.end()};
  runtime::IdSet<Variable> used(program_.formula.user_variables());
  for (const Step& step : steps()) {
    if (step.has_literal()) used.insert(step.literal.variable());
  }
  std::vector<Variable> listed;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Declared owner = names.declared(all[i]);
    const auto is_bound = [&](std::size_t place) {
      return place < all.size() && index(all[place]) - index(owner.first) < owner.bits();
    };
    const bool is_inner = owner.is_integer() && is_bound(i - 1) && is_bound(i) && is_bound(i + 1);
    if (!is_inner || used.contains(all[i])) listed.push_back(all[i]);
  }
  return listed;
}

std::string Explanation::summary() const {
  const bool is_reason = goal_ != nullptr;
  const std::size_t cited = constraints().size();
  if (reason_.sum) return (is_reason ? "otherwise " : "") + totals_in_words(*reason_.sum);
  if (cited == 0) return "that follows from the declarations alone";
  const std::string among =
      cited == constraints_in_model() ? "" : " of " + grouped(constraints_in_model());
  if (cited == 1) {
    return fmt::format("this constraint{} {}", among.empty() ? "" : ", one" + among + ",",
                       is_reason ? "forces it" : "can never hold");
  }
  const char* const clash = cited == 2 ? "cannot both hold" : "cannot all hold";
  return fmt::format("these {}{} constraints {}", grouped(cited), among,
                     is_reason ? "force it" : clash);
}

std::vector<std::string> Explanation::caveats() const {
  std::vector<std::string> notes;
  if (!reason_.is_minimal)
    notes.emplace_back(
        "Not minimal: the search was cut short, so some of these may not be needed.");
  if (!reason_.proof && !reason_.sum) {
    notes.emplace_back(
        reason_.was_stopped
            ? "The run was stopped before it found the steps."
            : "There are no steps to show: no proof short enough to read was found.");
  }
  return notes;
}

std::string_view Explanation::advice() const {
  if (goal_ != nullptr || reason_.sum || !reason_.is_minimal || constraints().size() < 2) return "";
  return "Changing any one of them ends this clash.";
}

std::string place_text(const Origin& origin) {
  switch (origin.citation) {
    case Origin::Citation::file_and_line:
      return fmt::format("{}:{}", origin.file, origin.position.line);
    case Origin::Citation::file: return std::string(origin.file);
    case Origin::Citation::line: return fmt::format("line {}:", origin.position.line);
    case Origin::Citation::nothing: break;
  }
  return "";
}

std::string loop_values_text(const Origin& origin) {
  std::string text;
  for (const auto& [name, value] : origin.bindings)
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, loop_value_text(value));
  return text;
}

std::string rule_text(const Origin& origin) {
  if (origin.shows_its_pass || origin.bindings.empty()) return origin.rule();
  return origin.rule() + " with " + loop_values_text(origin);
}

std::string citation(const Origin& origin, std::size_t most) {
  const char mark = origin.label || origin.is_prose ? '"' : '`';
  return mark + abridged_in_middle(title_of(origin), most) + mark;
}

Phrase statement_of(const Program& program, Literal literal, Mood mood) {
  const compiler::Claim claim = program.claim(literal);
  Phrase phrase(claim.noun.empty() ? "" : fmt::format("{} ", claim.noun));
  phrase.add(claim.subject, Ink::strong);
  if (claim.relation)
    return phrase.add(fmt::format(" {} {}", sign_of(*claim.relation), claim.value));
  return phrase.add((mood == Mood::stated ? " is " : " to be ") + claim.value);
}

Phrase statement_of(const Program& program, Setting setting) {
  const auto [variable, position] = setting;
  if (variable.domain == nullptr)
    return statement_of(program, Literal(variable.first, position == 0));
  return Phrase(program.names.spell(variable, Quoting::where_needed), Ink::strong)
      .add(" is " + spell_value(variable, position, Quoting::where_needed));
}

Phrase statement_of(const Program& program, const Proposition& goal, bool holds) {
  if (goal.literal && goal.text.empty())
    return statement_of(program, holds ? *goal.literal : ~*goal.literal);
  Phrase phrase(goal.text, Ink::strong);
  if (!goal.is_of_a_loop) return phrase.add(holds != goal.is_negated ? " holds" : " does not hold");
  return phrase.add(holds != goal.is_negated ? " holds" : " fails")
      .add(holds ? " in every pass" : " in some pass");
}

}  // namespace tsat::report
