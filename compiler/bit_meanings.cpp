// What the solver's variables mean, and how that is spelled.

#include <fmt/format.h>

#include "compiler/names.hpp"

namespace tsat::compiler {
namespace {

std::string spell_constant(const Value& value, bool is_bare, Quoting quoting) {
  return is_bare && quoting == Quoting::where_needed ? spell_name(plain_text(value))
                                                     : source_text(value);
}

}  // namespace

std::size_t Names::count() const {
  std::size_t total = 0;
  for (const Run& run : runs_) total += run.count;
  return total;
}

Declared Names::declared(Variable bit) const {
  if (!has_domains()) return {bit};
  if (const auto bound = bound_below_.find(bit); bound != bound_below_.end()) bit = bound->second;
  const Run& run = run_of(bit);
  return run.member(run.offset_of(bit));
}

BitMeaning Names::meaning(Literal literal) const {
  const Declared subject = declared(literal.variable());
  const bool holds = !literal.negative();
  const Relation same = holds ? Relation::equal : Relation::unequal;
  if (subject.domain == nullptr) return {subject, Relation::equal, holds ? 1U : 0U};
  if (const auto bound = bound_below_.find(literal.variable()); bound != bound_below_.end())
    return {subject, same, index(bound->second) - index(subject.first) + std::size_t{1}};
  const std::size_t offset = index(literal.variable()) - index(subject.first);
  if (subject.is_choice()) return {subject, same, offset};
  if (subject.domain->size() == 1) return {subject, holds ? Relation::unequal : Relation::equal, 0};
  return holds ? BitMeaning{subject, Relation::at_least, offset + 1}
               : BitMeaning{subject, Relation::at_most, offset};
}

std::optional<Variable> Names::equality_above(Variable bound) const {
  const auto found = equality_above_.find(bound);
  return found == equality_above_.end() ? std::nullopt : std::optional(found->second);
}

runtime::Assignment Names::first_values(std::size_t variables) const {
  runtime::Assignment values(variables);
  for (const Run& run : runs_) {
    for (std::size_t i = 0; i < run.count && run.member(0).is_choice(); ++i)
      values.make_true(run.member(i).bit(0));
  }
  return values;
}

void Names::derive_equalities(runtime::Assignment& values) const {
  for (const auto& [bit, bound] : bound_below_)
    values.true_variables().set(
        bit, values.value(bound) && !values.value(id_at<Variable>(index(bound) + 1)));
}

std::string spell_key(const Dimension& dimension, std::size_t position, Quoting quoting) {
  return spell_constant(dimension.keys->at(position), dimension.is_bare, quoting);
}

std::string spell_value(Declared variable, std::size_t position, Quoting quoting) {
  if (variable.domain == nullptr) return position == 0 ? "false" : "true";
  return spell_constant(variable.domain->values()->at(position), variable.domain->is_bare(),
                        quoting);
}

std::string Names::spell(Declared variable, Quoting quoting) const {
  const Run& run = run_of(variable.first);
  if (run.kind != Run::Kind::array) {
    std::string name = plain_name(run, variable.first);
    const bool is_number = run.kind == Run::Kind::numbered && renamed_.empty();
    return is_number || grammar::is_plain_name(name) ? std::move(name) : spell_name(name);
  }
  std::string text = spell_name(array(run).name);
  const std::size_t offset = run.offset_of(variable.first);
  const char* separator = "[";
  for (const Dimension& dimension : array(run).dimensions) {
    text += std::exchange(separator, ", ");
    text += spell_key(dimension, offset / dimension.stride % dimension.keys->size(), quoting);
  }
  return text += ']';
}

std::string Names::spell(const BitMeaning& meaning, Quoting quoting) const {
  std::string name = spell(meaning.subject, quoting);
  if (meaning.subject.domain == nullptr)
    return meaning.position == 0 ? '!' + name : std::move(name);
  return fmt::format("{} {} {}", name, sign_of(meaning.relation),
                     spell_value(meaning.subject, meaning.position, quoting));
}

std::string Names::spell(Literal literal, Quoting quoting) const {
  return spell(meaning(literal), quoting);
}

}  // namespace tsat::compiler
