#include "runtime/formula.hpp"

#include <cassert>

namespace tsat::runtime {

Variable Formula::add_variables(std::size_t count) {
  user_variables_ += count;
  return id_at<Variable>(user_variables_ - count);
}

void Formula::seal() {
  assert(variables() <= most_variables);
  if (helpers_ == 0) return;
  const auto number = [&](Literal literal) {
    const std::size_t provisional = index(literal.variable());
    return provisional < most_variables
               ? literal
               : literal.on(id_at<Variable>(provisional - most_variables + user_variables_));
  };
  rename_from(ConstraintId{0}, number);
  rename_from(DefinitionId{0}, number);
}

void Formula::copy_constraint(const Formula& other, ConstraintId id, Literal excuse) {
  std::vector<Literal> longer;
  other.for_each_clause(id, [&](std::span<const Literal> clause) {
    longer.assign(clause.begin(), clause.end());
    longer.push_back(excuse);
    add_clause(longer);
  });
  inequalities_.copy(other.inequalities_, id, id_at<ConstraintId>(constraints()), excuse);
  end_constraint();
}

void Formula::widen_to(std::size_t count) {
  if (count <= user_variables_) return;
  const auto shift = [&](Literal literal) { return with_helpers_from(count, literal); };
  rename_from(ConstraintId{0}, shift);
  rename_from(DefinitionId{0}, shift);
  user_variables_ = count;
}

void Formula::append(const Formula& other) {
  assert(other.user_variables_ <= user_variables_);
  const auto first_constraint = id_at<ConstraintId>(constraints());
  const auto first_definition = id_at<DefinitionId>(definitions_.size());
  for (const ConstraintId id : all_constraints(other)) copy_constraint(other, id);
  for (std::size_t d = 0; d < other.definitions_.size(); ++d)
    copy_definition(other, id_at<DefinitionId>(d));
  const auto shift = [&](Literal literal) { return other.with_helpers_from(variables(), literal); };
  rename_from(first_constraint, shift);
  rename_from(first_definition, shift);
  helpers_ += other.helpers_;
}

void Formula::drop_wide_clauses() {
  Groups::drop_wide_clauses();
  background_.drop_wide_clauses();
}

Formula Formula::without_constraints() const {
  Formula empty;
  empty.user_variables_ = user_variables_;
  empty.helpers_ = helpers_;
  empty.background_ = background_;
  empty.definitions_ = definitions_;
  return empty;
}

std::span<const Pair> Formula::pairs(Buffer<Pair>& storage) const {
  const auto own = pairs();
  if (background_.pairs().empty()) return own;
  storage.resize(own.size() + background_.pairs().size());
  std::ranges::copy(background_.pairs(), std::ranges::copy(own, storage.begin()).out);
  return storage;
}

Constraints first_constraints(std::size_t count) {
  Constraints all(count);
  for (std::size_t c = 0; c < all.size(); ++c) all[c] = id_at<ConstraintId>(c);
  return all;
}

Buffer<DefinitionId> definitions_by_variable(const Formula& formula) {
  const auto definitions = formula.definitions();
  Buffer<DefinitionId> of_variable(definitions.empty() ? 0 : formula.variables(),
                                   none<DefinitionId>);
  for (std::size_t d = 0; d < definitions.size(); ++d)
    std::fill_n(&of_variable[index(definitions[d].first)], definitions[d].count,
                id_at<DefinitionId>(d));
  return of_variable;
}

}  // namespace tsat::runtime
