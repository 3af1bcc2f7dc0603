#pragma once

#include "runtime/clause_groups.hpp"
#include "runtime/inequalities.hpp"
#include "runtime/numbers.hpp"

namespace tsat::runtime {

/// The consecutive variables that some background clauses define. A definition constrains nothing
/// by itself, so it can always be satisfied.
struct Definition {
  enum class Kind : std::uint8_t {
    ladder,    ///< the bounds of an integer, each of which implies the one before
    choice,    ///< exactly one holds
    equality,  ///< one variable, which holds when an integer has some value
    shared,    ///< one helper, which implies a formula and is never negated outside its definition
  };

  Kind kind;
  Variable first;
  std::uint32_t count = 1;
  Variable bound = none<Variable>;   ///< of an equality: the bit for `x >= k`
  const Numbers* numbers = nullptr;  ///< of a ladder, which must outlive the formula

  Literal bit(std::size_t offset) const { return Literal(id_at<Variable>(index(first) + offset)); }
};

/// Clauses, grouped into the constraints that they came from, over a background of definitions.
///
/// Add a constraint's clauses, call `end_constraint`, and `seal` the formula before reading it.
/// A helper variable belongs to one constraint or to the background, so that dropping a constraint
/// is safe.
class Formula : private ClauseGroups<ConstraintId> {
  using Groups = ClauseGroups<ConstraintId>;

 public:
  static constexpr std::size_t most_variables = std::size_t{1} << 30U;

  /// Adds user variables and returns the first.
  Variable add_variables(std::size_t count);
  /// The number of the new helper is provisional until `seal`.
  Literal add_helper() { return Literal(id_at<Variable>(most_variables + helpers_++)); }

  using Groups::add_clause, Groups::add_pair, Groups::add_pair_if;
  using Groups::keep_pairs, Groups::reserve_pairs, Groups::room_for_pairs;
  void end_constraint() { end_group(); }
  /// Adds a whole constraint of one literal.
  void add_fact(Literal literal) {
    add_pair(literal, literal);
    end_constraint();
  }
  /// Adds a whole constraint of another formula, with its variables' numbers as they are.
  void copy_constraint(const Formula& other, ConstraintId id) {
    copy_clauses(other, id);
    if (!other.inequalities_.empty())
      inequalities_.copy(other.inequalities_, id, id_at<ConstraintId>(constraints()));
    end_constraint();
  }
  /// The same for a constraint that need not hold once `excuse` does.
  void copy_constraint(const Formula& other, ConstraintId id, Literal excuse);

  Inequalities& inequalities() { return inequalities_; }
  const Inequalities& inequalities() const { return inequalities_; }

  /// The background is written in the same way, and may be in the midst of a constraint.
  void add_defining_clause(std::span<const Literal> literals) { background_.add_clause(literals); }
  void end_definition(Definition definition) {
    background_.end_group();
    definitions_.push_back(definition);
  }
  void copy_definition(const Formula& other, DefinitionId id) {
    background_.copy_clauses(other.background_, id);
    end_definition(other.definition(id));
  }

  /// Replaces each literal in the constraints or definitions from `first` on with
  /// `rename(literal)`. `prepare` hears of those in pairs some time before.
  template <typename Rename>
  void rename_from(ConstraintId first, Rename rename) {
    rename_from(first, rename, [](Literal) {});
  }
  template <typename Rename, typename Prepare>
  void rename_from(ConstraintId first, Rename rename, Prepare prepare) {
    Groups::rename_from(first, rename, prepare);
    inequalities_.rename_from(first, rename);
  }
  template <typename Rename>
  void rename_from(DefinitionId first, Rename rename) {
    for (Definition& definition : std::span(definitions_).subspan(index(first))) {
      definition.first = rename(Literal(definition.first)).variable();
      if (definition.bound != none<Variable>)
        definition.bound = rename(Literal(definition.bound)).variable();
    }
    background_.rename_from(first, rename, [](Literal) {});
  }

  /// Numbers the helpers after the user's variables.
  void seal();
  /// Gives a sealed formula more user variables, ahead of its helpers, until it has `count`.
  void widen_to(std::size_t count);
  /// Adds the constraints and definitions of `other`, which is sealed and has no user variables but
  /// this one's.
  void append(const Formula& other);
  void drop_wide_clauses();
  /// A formula over the same variables and background.
  Formula without_constraints() const;

  // Sizes and clauses include the background's.
  std::size_t user_variables() const { return user_variables_; }
  std::size_t variables() const { return user_variables_ + helpers_; }
  std::size_t constraints() const { return groups(); }
  std::size_t clauses() const { return Groups::clauses() + background_.clauses(); }
  std::size_t clauses(ConstraintId id) const {
    std::size_t count = pairs(id).size();
    for_each_wide(id, [&](WideId /*wide*/) { ++count; });
    return count;
  }
  std::size_t wide_clauses() const { return Groups::wide_clauses() + background_.wide_clauses(); }
  std::size_t literals() const { return Groups::literals() + background_.literals(); }
  bool is_binary() const { return Groups::is_binary() && background_.is_binary(); }
  bool has_one_pair_each() const { return Groups::has_one_pair_each() && definitions_.empty(); }
  bool is_helper(Literal literal) const { return index(literal.variable()) >= user_variables_; }
  using Groups::first_false, Groups::for_each_clause, Groups::for_each_wide;

  std::span<const Pair> pairs(ConstraintId id) const { return Groups::pairs(id); }
  /// Those of all the constraints, side by side.
  std::span<const Pair> pairs() const { return Groups::pairs(); }
  /// The background's too, which takes a copy in `storage` if it has any.
  std::span<const Pair> pairs(Buffer<Pair>& storage) const;
  std::span<const Literal> clause(WideId id) const {
    return is_defining(id) ? background_.clause(id_at<WideId>(index(id) - Groups::wide_clauses()))
                           : Groups::clause(id);
  }
  ConstraintId owner(WideId id) const { return is_defining(id) ? background : Groups::owner(id); }

  /// Calls `visit(pair, its constraint)` for every pair, with the background's last.
  template <typename Visit>
  void for_each_pair(Visit visit) const {
    for (std::size_t c = 0; c < constraints(); ++c) {
      for (const Pair pair : pairs(id_at<ConstraintId>(c))) visit(pair, id_at<ConstraintId>(c));
    }
    for (const Pair pair : background_.pairs()) visit(pair, background);
  }

  std::span<const Definition> definitions() const { return definitions_; }
  const Definition& definition(DefinitionId id) const { return definitions_[index(id)]; }
  template <typename Visit>
  void for_each_clause(DefinitionId id, Visit visit) const {
    background_.for_each_clause(id, visit);
  }
  template <typename Visit>
  void for_each_defining_clause(Visit visit) const {
    for (std::size_t d = 0; d < definitions_.size(); ++d)
      for_each_clause(id_at<DefinitionId>(d), visit);
  }

 private:
  Literal with_helpers_from(std::size_t first, Literal literal) const {
    return is_helper(literal)
               ? literal.on(id_at<Variable>(index(literal.variable()) - user_variables_ + first))
               : literal;
  }
  bool is_defining(WideId id) const { return index(id) >= Groups::wide_clauses(); }

  std::size_t user_variables_ = 0;
  std::size_t helpers_ = 0;
  ClauseGroups<DefinitionId> background_;
  std::vector<Definition> definitions_;
  Inequalities inequalities_;
};

/// Some constraints of a formula.
using Constraints = Buffer<ConstraintId>;

Constraints first_constraints(std::size_t count);
inline Constraints all_constraints(const Formula& formula) {
  return first_constraints(formula.constraints());
}

/// The definition of each variable, or `none`. It is empty if there is no background.
Buffer<DefinitionId> definitions_by_variable(const Formula& formula);

}  // namespace tsat::runtime
