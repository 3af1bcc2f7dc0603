#include "runtime/clause_groups.hpp"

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

bool has_repeats(std::span<const Literal> literals, std::vector<Literal>& scratch) {
  constexpr std::size_t most_without_sorting = 24;
  if (literals.size() > most_without_sorting) {
    scratch.assign(literals.begin(), literals.end());
    std::ranges::sort(scratch);
    return std::ranges::adjacent_find(scratch, {}, &Literal::variable) != scratch.end();
  }
  unsigned repeats = 0;
  for (std::size_t i = 0; i < literals.size(); ++i) {
    for (const Literal earlier : literals.first(i))
      repeats += earlier.variable() == literals[i].variable() ? 1U : 0U;
  }
  return repeats > 0;
}

}  // namespace

template <typename GroupId>
void ClauseGroups<GroupId>::add_unusual_clause(std::span<const Literal> literals) {
  if (has_repeats(literals, scratch_)) literals = scratch_ = without_repeats(literals);
  if (literals.size() == 1 || literals.size() == 2) {
    add_pair(literals.front(), literals.back());
  } else {
    add_wide(literals);
  }
}

template <typename GroupId>
void ClauseGroups<GroupId>::add_wide(std::span<const Literal> literals) {
  const auto owner = id_at<GroupId>(groups());
  if (literals.empty()) first_false_ = std::min(first_false_, owner);
  wide_starts_.resize(groups() + 1, static_cast<std::uint32_t>(wide_.size()));
  wide_literals_.insert(wide_literals_.end(), literals.begin(), literals.end());
  wide_.push_back({wide_literals_.size(), owner});
}

template <typename GroupId>
std::span<Pair> ClauseGroups<GroupId>::room_for_pairs(std::size_t count) {
  pairs_.resize(pairs_.size() + count);
  return std::span(pairs_).last(count);
}

template <typename GroupId>
void ClauseGroups<GroupId>::keep_pairs(std::size_t kept) {
  const std::size_t start = pairs_before(groups());
  pairs_.resize(start + kept);
  if (ends_.empty()) {
    single_pairs_ += kept;
    return;
  }
  for (std::size_t i = 1; i <= kept; ++i) ends_.push_back(static_cast<std::uint32_t>(start + i));
}

template <typename GroupId>
void ClauseGroups<GroupId>::reserve_pairs(std::size_t count) {
  if (pairs_.empty()) pairs_.reserve(count);  // exact reserves for later inputs would be quadratic
}

template <typename GroupId>
void ClauseGroups<GroupId>::drop_wide_clauses() {
  wide_.clear();
  wide_starts_.clear();
  wide_literals_.clear();
  first_false_ = none<GroupId>;
}

template class ClauseGroups<ConstraintId>;
template class ClauseGroups<DefinitionId>;

}  // namespace tsat::runtime
