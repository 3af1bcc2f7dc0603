#include "compiler/clause_text.hpp"

#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {
namespace {

// Negated variables become conditions, since `a -> b` is how people read `!a | b`.
std::string spell_clause(const Names& names, std::span<const Literal> clause) {
  if (clause.empty()) return "false";
  if (clause.size() == 1) return names.spell(clause.front());
  const bool all_negative = std::ranges::all_of(clause, &Literal::negative);
  std::string conditions;
  std::string options;
  for (const Literal& literal : clause) {
    const bool is_condition = literal.negative() && (!all_negative || &literal != &clause.back());
    std::string& side = is_condition ? conditions : options;
    if (!side.empty()) side += is_condition ? " & " : " | ";
    side += names.spell(is_condition ? ~literal : literal);
  }
  return conditions.empty() ? options : conditions.append(" -> ").append(options);
}

}  // namespace

std::string spell_clauses(const Program& program, ConstraintId id) {
  std::string text;
  std::size_t count = 0;
  program.formula.for_each_clause(id, [&](std::span<const Literal> clause) {
    const std::string spelled = spell_clause(program.names, clause);
    if (++count == 2) text.insert(0, 1, '(').append(")");
    text += count == 1 ? spelled : " & (" + spelled + ")";
  });
  return count == 0 ? "true" : text;
}

std::string spell_statement(const std::optional<std::string>& label, std::string_view expression,
                            const Framing& framing) {
  std::string text = label ? grammar::spell_string(*label) + ": " : "";
  return text.append(framing.before).append(expression).append(framing.after).append("\n");
}

void describe_clause(const OriginQuery& query, ConstraintId id, Origin& origin) {
  if (query.detail >= Detail::words) origin.text = spell_clauses(query.program, id);
  if (query.detail == Detail::flat) origin.flat = spell_statement(origin.label, origin.text);
}

}  // namespace tsat::compiler
