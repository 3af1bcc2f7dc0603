#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// A clause that is not a `Pair`: it has three or more literals, or none.
enum class WideId : std::uint32_t {};

/// Clauses, grouped into the constraints that they came from.
///
/// Add a constraint's clauses, call `end_constraint`, and `seal` the formula before reading it.
/// A helper variable belongs to one constraint, so that dropping a constraint is safe.
class Formula {
 public:
  static constexpr std::size_t most_variables = std::size_t{1} << 30U;

  /// Adds user variables and returns the first.
  Variable add_variables(std::size_t count);
  /// The number of the new helper is provisional until `seal`.
  Literal add_helper() { return Literal(id_at<Variable>(most_variables + helpers_++)); }
  void add_pair(Literal first, Literal second) { pairs_.emplace_back() = {first, second}; }
  /// Without a branch, for conditions that are hard to predict.
  void add_pair_if(bool condition, Literal first, Literal second) {
    add_pair(first, second);
    pairs_.resize(pairs_.size() - static_cast<std::size_t>(!condition));
  }
  /// Literals keep their order, which says what is preferred. Repeats are merged, and a tautology
  /// shrinks to a pair.
  void add_clause(std::span<const Literal> literals) {
    if (literals.size() == 1 || literals.size() == 2) {
      add_pair(literals.front(), literals.back());
    } else {
      add_unusual_clause(literals);
    }
  }
  void end_constraint() {
    if (ends_.empty() && pairs_.size() == single_pairs_ + 1) {
      ++single_pairs_;
    } else {
      ends_.push_back(static_cast<std::uint32_t>(pairs_.size()));
    }
  }

  /// Adds a whole constraint of one literal.
  void add_fact(Literal literal) {
    add_pair(literal, literal);
    end_constraint();
  }
  /// Adds a whole constraint of another formula, with its variables' numbers as they are.
  void copy_constraint(const Formula& other, ConstraintId id) {
    for (const Pair pair : other.pairs(id)) pairs_.push_back(pair);
    other.for_each_wide(id, [&](WideId wide) { add_clause(other.clause(wide)); });
    end_constraint();
  }

  /// For bulk readers: room for `count` pairs, of which `keep_pairs` then makes the first `kept`
  /// a constraint each.
  std::span<Pair> room_for_pairs(std::size_t count);
  void keep_pairs(std::size_t kept);
  void reserve_pairs(std::size_t count);

  /// Replaces each literal in the constraints from `first` on with `rename(literal)`.
  template <typename Rename>
  void rename_from(ConstraintId first, Rename rename) {
    for (Pair& pair : std::span(pairs_).subspan(pairs_before(index(first)))) {
      pair = {rename(pair.first), rename(pair.second)};
    }
    for (Literal& literal :
         std::span(wide_literals_).subspan(literals_before(wide_before(first)))) {
      literal = rename(literal);
    }
  }

  /// Numbers the helpers after the user's variables.
  void seal();
  /// Adds the constraints of `other`, which is sealed and has the same user variables.
  void append(const Formula& other);
  void drop_wide_clauses();
  /// A formula over the same variables.
  Formula without_constraints() const;

  std::size_t user_variables() const { return user_variables_; }
  std::size_t variables() const { return user_variables_ + helpers_; }
  std::size_t constraints() const { return single_pairs_ + ends_.size(); }
  std::size_t clauses() const { return pairs_.size() + wide_.size(); }
  std::size_t wide_clauses() const { return wide_.size(); }
  std::size_t literals() const { return 2 * pairs_.size() + wide_literals_.size(); }
  bool is_binary() const { return wide_literals_.empty(); }
  bool is_helper(Literal literal) const { return index(literal.variable()) >= user_variables_; }
  /// The first constraint that holds an empty clause, or `none`.
  ConstraintId first_false() const { return first_false_; }

  std::span<const Pair> pairs() const { return pairs_; }
  std::span<const Pair> pairs(ConstraintId id) const {
    return {pairs_.data() + pairs_before(index(id)), pairs_.data() + pairs_before(index(id) + 1)};
  }
  std::span<const Literal> clause(WideId id) const {
    return {wide_literals_.data() + literals_before(index(id)),
            wide_literals_.data() + wide_[index(id)].end};
  }
  ConstraintId owner(WideId id) const { return wide_[index(id)].owner; }

  /// Calls `visit(pair, its constraint)` for every pair.
  template <typename Visit>
  void for_each_pair(Visit visit) const {
    for (std::size_t c = 0; c < constraints(); ++c) {
      for (const Pair pair : pairs(id_at<ConstraintId>(c))) visit(pair, id_at<ConstraintId>(c));
    }
  }
  template <typename Visit>
  void for_each_wide(ConstraintId id, Visit visit) const {
    for (std::size_t w = wide_before(id); w < wide_.size() && wide_[w].owner == id; ++w)
      visit(id_at<WideId>(w));
  }
  /// Calls `visit(literals)` for each clause of one constraint. A fact has one literal.
  template <typename Visit>
  void for_each_clause(ConstraintId id, Visit visit) const {
    for (const Pair pair : pairs(id)) {
      const std::array literals{pair.first, pair.second};
      visit(std::span<const Literal>(literals.data(), pair.is_fact() ? 1 : 2));
    }
    for_each_wide(id, [&](WideId wide) { visit(clause(wide)); });
  }

 private:
  struct Wide {
    std::size_t end;
    ConstraintId owner;
  };

  void add_unusual_clause(std::span<const Literal> literals);
  std::size_t pairs_before(std::size_t constraint) const {
    return constraint <= single_pairs_ ? constraint : ends_[constraint - single_pairs_ - 1];
  }
  std::size_t wide_before(ConstraintId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(wide_, id, {}, &Wide::owner) -
                                    wide_.begin());
  }
  std::size_t literals_before(std::size_t wide) const {
    return wide == 0 ? 0 : wide_[wide - 1].end;
  }

  std::size_t user_variables_ = 0;
  std::size_t helpers_ = 0;
  Buffer<Pair> pairs_;
  // The leading constraints of one pair each need no boundaries, and most large inputs have no
  // others.
  std::size_t single_pairs_ = 0;
  Buffer<std::uint32_t> ends_;  // in `pairs_`, for each later constraint
  Buffer<Literal> wide_literals_;
  Buffer<Wide> wide_;
  ConstraintId first_false_ = none<ConstraintId>;
  std::vector<Literal> sorted_;  // scratch
};

/// Some constraints of a formula.
using Constraints = Buffer<ConstraintId>;

Constraints all_constraints(const Formula& formula);

}  // namespace tsat::runtime
