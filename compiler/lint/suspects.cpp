#include "compiler/lint/suspects.hpp"

#include <fmt/format.h>

#include <ranges>

#include "compiler/logic/lowering.hpp"

namespace tsat::compiler {
namespace {

using FindingKind = Finding::Kind;

Term conjunction_of_clauses(const Formula& formula, ConstraintId id, Circuit& circuit) {
  std::vector<Term> clauses;
  std::vector<Term> literals;
  formula.for_each_clause(id, [&](std::span<const Literal> clause) {
    literals.assign(clause.size(), {});
    std::ranges::transform(clause, literals.begin(), [](Literal literal) { return Term(literal); });
    clauses.push_back(circuit.any(literals));
  });
  return circuit.all(clauses);
}

std::pair<Finding, Proposition> word_statement(FindingKind kind, const Origin& origin) {
  constexpr std::size_t most = 120;
  Finding finding{kind, origin.file, origin.position, origin.text};
  const char* const passes = origin.loop ? ", in any pass of its loop" : "";
  if (kind == FindingKind::never_applies) {
    finding.message =
        fmt::format("`{}` never applies, as no solution has `{}`{}", abridged(origin.text, most),
                    abridged(origin.condition_text, most), passes);
    return {finding, {std::nullopt, origin.condition_text, true, origin.loop.has_value()}};
  }
  finding.message = fmt::format("`{}` is redundant{}", abridged(origin.text, most),
                                origin.loop ? ", in every pass of its loop" : "");
  return {finding, {std::nullopt, origin.text, false, origin.loop.has_value()}};
}

}  // namespace

Suspects::Suspects(const Program& program, FindingKinds kinds,
                   const std::function<Buffer<Literal>()>& forced, Control& control)
    : program_(program), control_(control), dead_(program.formula.user_variables()) {
  const auto wants = [&](FindingKind kind) { return kinds[index(kind)]; };
  if (wants(FindingKind::dead) || wants(FindingKind::false_optional)) find_features(forced);
  Circuit circuit = program.circuit;
  std::vector<Statement> rules;
  if (wants(FindingKind::never_applies) || wants(FindingKind::redundant))
    rules = statements(circuit);

  theorems_.denials.add_variables(program.formula.user_variables());
  SizeBudget budget = program.limit.budget(control);
  Lowering lowering(circuit, program.names, {theorems_.denials, budget});
  const auto add = [&](Suspect suspect, Term denial, runtime::Constraints without = {}) {
    control.tick();
    suspects_.push_back(suspect);
    lowering.lower(denial);
    theorems_.without.push_back(std::move(without));
  };
  for (std::size_t i = 0; wants(FindingKind::dead) && i < features_.size(); ++i) {
    if (is_dead(features_[i].variable))
      add({FindingKind::dead, i}, Term(Literal(features_[i].variable)));
  }
  for (std::size_t i = 0; wants(FindingKind::false_optional) && i < features_.size(); ++i) {
    if (const FeatureSite& site = features_[i]; site.is_optional && !is_dead(site.variable))
      add({FindingKind::false_optional, i},
          ~circuit.implies(Term(Literal(site.parent)), Term(Literal(site.variable))));
  }
  for (Statement& rule : rules) {
    if (wants(FindingKind::never_applies) && !rule.conditions.empty())
      add({FindingKind::never_applies, 0, rule.constraints.front()}, circuit.any(rule.conditions));
  }
  for (Statement& rule : rules) {
    const Suspect suspect{FindingKind::redundant, 0, rule.constraints.front()};
    if (wants(FindingKind::redundant))
      add(suspect, ~circuit.all(rule.formulas), std::move(rule.constraints));
  }
  theorems_.denials.seal();
}

void Suspects::find_features(const std::function<Buffer<Literal>()>& forced) {
  runtime::IdSet<Variable> seen(program_.formula.user_variables());
  for (const Input& input : program_.inputs) {
    for (const FeatureSite& site : input.origins->features(program_)) {
      if (!seen.contains(site.variable)) features_.push_back(site);
      seen.insert(site.variable);
    }
  }
  if (features_.empty()) return;
  for (const Literal literal : forced()) dead_.set(literal.variable(), literal.negative());
  for (const FeatureSite& site : std::views::reverse(features_)) {
    if (!is_dead(site.variable)) continue;
    const std::size_t below = dead_below_[site.variable];
    if (is_dead(site.parent)) dead_below_[site.parent] += below + 1;
  }
}

std::vector<Suspects::Statement> Suspects::statements(Circuit& circuit) const {
  std::vector<Statement> all;
  for (const Input& input : program_.inputs) {
    if (!input.has_statements) continue;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> in_loops;
    const auto add = [&](ConstraintId id, const Origin& origin) {
      const auto [line, column] = origin.position;
      const std::size_t place =
          origin.loop ? in_loops.try_emplace({line, column}, all.size()).first->second : all.size();
      if (place == all.size()) all.emplace_back();
      all[place].constraints.push_back(id);
      all[place].formulas.push_back(
          origin.formula ? *origin.formula : conjunction_of_clauses(program_.formula, id, circuit));
      if (origin.condition) all[place].conditions.push_back(*origin.condition);
      circuit.keep_all();
    };
    program_.describe(Role::constraint, program_.constraints_of(input), Detail::place, control_,
                      add, &circuit);
  }
  return all;
}

std::vector<std::pair<Finding, Proposition>> Suspects::word(
    std::span<const TheoremId> proved) const {
  std::vector<std::pair<Finding, Proposition>> findings;
  std::map<FindingKind, runtime::Constraints> statements;
  for (const TheoremId id : proved) {
    if (const Suspect& suspect = suspects_[index(id)];
        suspect.kind <= FindingKind::false_optional) {
      findings.push_back(word_feature(suspect));
    } else {
      statements[suspect.kind].push_back(suspect.statement);
    }
  }
  for (const auto& of_kind : statements) {
    program_.describe(Role::constraint, of_kind.second, Detail::words, control_,
                      [&](ConstraintId /*id*/, const Origin& origin) {
                        findings.push_back(word_statement(of_kind.first, origin));
                      });
  }
  return findings;
}

std::pair<Finding, Proposition> Suspects::word_feature(const Suspect& suspect) const {
  const Names& names = program_.names;
  const FeatureSite& site = features_[suspect.feature];
  Finding finding{suspect.kind, site.source->name(), site.range.begin,
                  names.plain_name(site.variable)};
  if (suspect.kind == FindingKind::false_optional) {
    finding.message = fmt::format("{} is false optional: every configuration with {} has it",
                                  finding.subject, names.plain_name(site.parent));
    return {finding,
            {std::nullopt,
             names.spell(Literal(site.parent)) + " -> " + names.spell(Literal(site.variable))}};
  }
  const std::size_t below = dead_below_.at(site.variable);
  finding.message = finding.subject + " is dead: no configuration has it";
  if (below > 0)
    finding.message += below == 1 ? ", or the feature below it"
                                  : fmt::format(", or the {} features below it", grouped(below));
  finding.has_dead_parent = is_dead(site.parent);
  return {finding, {~Literal(site.variable)}};
}

}  // namespace tsat::compiler
