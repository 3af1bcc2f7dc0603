#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// A clause that is not a `Pair`: it has three or more literals, or none.
enum class WideId : std::uint32_t {};

/// Clauses in consecutive groups. Add a group's clauses, and then call `end_group`.
template <typename GroupId>
class ClauseGroups {
 public:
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
  void end_group() {
    if (ends_.empty() && pairs_.size() == single_pairs_ + 1) {
      ++single_pairs_;
    } else {
      ends_.push_back(static_cast<std::uint32_t>(pairs_.size()));
    }
  }
  /// Adds the clauses of a group of `other`, with their variables' numbers as they are.
  void copy_clauses(const ClauseGroups& other, GroupId id) {
    for (const Pair pair : other.pairs(id)) pairs_.push_back(pair);
    other.for_each_wide(id, [&](WideId wide) { add_wide(other.clause(wide)); });
  }

  /// For bulk readers: room for `count` pairs, of which `keep_pairs` then makes the first `kept`
  /// a group each.
  std::span<Pair> room_for_pairs(std::size_t count);
  void keep_pairs(std::size_t kept);
  void reserve_pairs(std::size_t count);

  /// Replaces each literal in the groups from `first` on with `rename(literal)`. `prepare` hears of
  /// those in pairs some time before.
  template <typename Rename, typename Prepare>
  void rename_from(GroupId first, Rename rename, Prepare prepare) {
    for (std::size_t p = pairs_before(index(first)); p < pairs_.size(); ++p) {
      if (constexpr std::size_t lead = 24; p + lead < pairs_.size()) {
        prepare(pairs_[p + lead].first);
        prepare(pairs_[p + lead].second);
      }
      pairs_[p] = {rename(pairs_[p].first), rename(pairs_[p].second)};
    }
    for (Literal& literal :
         std::span(wide_literals_).subspan(literals_before(wide_before(first)))) {
      literal = rename(literal);
    }
  }
  void drop_wide_clauses();

  std::size_t groups() const { return single_pairs_ + ends_.size(); }
  std::size_t clauses() const { return pairs_.size() + wide_.size(); }
  std::size_t wide_clauses() const { return wide_.size(); }
  std::size_t literals() const { return 2 * pairs_.size() + wide_literals_.size(); }
  bool is_binary() const { return wide_literals_.empty(); }
  bool has_one_pair_each() const { return ends_.empty() && wide_.empty(); }
  /// The first group that holds an empty clause, or `none`.
  GroupId first_false() const { return first_false_; }

  std::span<const Pair> pairs() const { return pairs_; }
  std::span<const Pair> pairs(GroupId id) const {
    return {pairs_.data() + pairs_before(index(id)), pairs_.data() + pairs_before(index(id) + 1)};
  }
  std::span<const Literal> clause(WideId id) const {
    return {wide_literals_.data() + literals_before(index(id)),
            wide_literals_.data() + wide_[index(id)].end};
  }
  GroupId owner(WideId id) const { return wide_[index(id)].owner; }

  template <typename Visit>
  void for_each_wide(GroupId id, Visit visit) const {
    for (std::size_t w = wide_before(id); w < wide_.size() && wide_[w].owner == id; ++w)
      visit(id_at<WideId>(w));
  }
  /// Calls `visit(literals)` for each clause of one group. A fact has one literal.
  template <typename Visit>
  void for_each_clause(GroupId id, Visit visit) const {
    for (const Pair pair : pairs(id)) {
      const std::array literals{pair.first, pair.second};
      visit(std::span<const Literal>(literals.data(), pair.is_fact() ? 1 : 2));
    }
    for_each_wide(id, [&](WideId wide) { visit(clause(wide)); });
  }

 private:
  struct Wide {
    std::size_t end;
    GroupId owner;
  };

  void add_unusual_clause(std::span<const Literal> literals);
  void add_wide(std::span<const Literal> literals);
  std::size_t pairs_before(std::size_t group) const {
    return group <= single_pairs_ ? group : ends_[group - single_pairs_ - 1];
  }
  std::size_t wide_before(GroupId id) const {
    return index(id) < wide_starts_.size() ? wide_starts_[index(id)] : wide_.size();
  }
  std::size_t literals_before(std::size_t wide) const {
    return wide == 0 ? 0 : wide_[wide - 1].end;
  }

  Buffer<Pair> pairs_;
  // The leading groups of one pair each need no boundaries, and most large inputs have no others.
  std::size_t single_pairs_ = 0;
  Buffer<std::uint32_t> ends_;  // in `pairs_`, for each later group
  Buffer<Literal> wide_literals_;
  Buffer<Wide> wide_;
  Buffer<std::uint32_t> wide_starts_;  // in `wide_`, for each group up to the last that has one
  GroupId first_false_ = none<GroupId>;
  std::vector<Literal> scratch_;
};

}  // namespace tsat::runtime
