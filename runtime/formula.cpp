#include "runtime/formula.hpp"

#include <set>

namespace tsat::runtime {
namespace {

std::vector<Literal> without_repeats(std::span<const Literal> literals) {
  std::vector<Literal> kept;
  std::set<Literal> seen;
  for (const Literal literal : literals) {
    if (seen.contains(~literal)) return {~literal, literal};
    if (seen.insert(literal).second) kept.push_back(literal);
  }
  return kept;
}

}  // namespace

Variable Formula::add_variables(std::size_t count) {
  user_variables_ += count;
  return id_at<Variable>(user_variables_ - count);
}

void Formula::add_unusual_clause(std::span<const Literal> literals) {
  sorted_.assign(literals.begin(), literals.end());
  std::ranges::sort(sorted_);
  if (std::ranges::adjacent_find(sorted_, {}, &Literal::variable) != sorted_.end()) {
    literals = sorted_ = without_repeats(literals);
    if (literals.size() <= 2) return add_pair(literals.front(), literals.back());
  }
  const auto owner = id_at<ConstraintId>(constraints());
  if (literals.empty()) first_false_ = std::min(first_false_, owner);
  wide_literals_.insert(wide_literals_.end(), literals.begin(), literals.end());
  wide_.push_back({wide_literals_.size(), owner});
}

std::span<Pair> Formula::room_for_pairs(std::size_t count) {
  pairs_.resize(pairs_.size() + count);
  return std::span(pairs_).last(count);
}

void Formula::keep_pairs(std::size_t kept) {
  const std::size_t start = pairs_before(constraints());
  pairs_.resize(start + kept);
  if (ends_.empty()) {
    single_pairs_ += kept;
    return;
  }
  for (std::size_t i = 1; i <= kept; ++i) ends_.push_back(static_cast<std::uint32_t>(start + i));
}

void Formula::reserve_pairs(std::size_t count) {
  if (pairs_.empty()) pairs_.reserve(count);  // exact reserves for later inputs would be quadratic
}

void Formula::seal() {
  if (helpers_ == 0) return;
  rename_from(ConstraintId{0}, [&](Literal literal) {
    const std::size_t number = index(literal.variable());
    return number < most_variables
               ? literal
               : literal.on(id_at<Variable>(number - most_variables + user_variables_));
  });
}

void Formula::append(const Formula& other) {
  const auto first = id_at<ConstraintId>(constraints());
  for (const ConstraintId id : all_constraints(other)) copy_constraint(other, id);
  rename_from(first, [&](Literal literal) {
    return is_helper(literal) ? literal.on(id_at<Variable>(index(literal.variable()) + helpers_))
                              : literal;
  });
  helpers_ += other.helpers_;
}

void Formula::drop_wide_clauses() {
  wide_.clear();
  wide_literals_.clear();
  first_false_ = none<ConstraintId>;
}

Formula Formula::without_constraints() const {
  Formula empty;
  empty.user_variables_ = user_variables_;
  empty.helpers_ = helpers_;
  return empty;
}

Constraints all_constraints(const Formula& formula) {
  Constraints all(formula.constraints());
  for (std::size_t c = 0; c < all.size(); ++c) all[c] = id_at<ConstraintId>(c);
  return all;
}

}  // namespace tsat::runtime
