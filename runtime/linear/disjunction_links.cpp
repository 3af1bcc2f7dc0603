#include "runtime/linear/links.hpp"

namespace tsat::runtime {
namespace {

/// Items under their keys, to be taken a key at a time.
template <typename Key, typename Item>
using Groups = std::map<Key, std::vector<Item>>;

class DisjunctionLinker {
 public:
  DisjunctionLinker(RowWriter& rows, std::vector<ColumnId> columns)
      : rows_(rows), domains_(rows.relaxation().domains), columns_(std::move(columns)) {
    for (const ColumnId column : columns_) {
      for (const Literal member : members_of(column)) cliques_of_[member];
    }
  }

  /// It must outlive the linker.
  void consider(const Clique& clique) {
    constexpr std::size_t most_cliques = 32;
    constexpr std::size_t most_exclusions = 128;
    if (clique.exclusions.size() > most_exclusions) return;
    for (const Literal member : clique.members) {
      const auto found = cliques_of_.find(member);
      if (found != cliques_of_.end() && found->second.size() < most_cliques)
        found->second.push_back(cliques_.size());
    }
    cliques_.push_back(&clique);
  }
  bool is_member(Literal literal) const { return cliques_of_.contains(literal); }

  void run() {
    for (const ColumnId column : columns_) link(column);
    for (const auto& [key, cases] : cases_) link_cases(key.first, cases);
  }

 private:
  /// A column that is one minus `shared & value`.
  struct Case {
    ColumnId column;
    Literal value;
  };

  // A copy, since columns move as more are made.
  std::vector<Literal> members_of(ColumnId column) const {
    return rows_.relaxation().column(column).members;
  }

  void link(ColumnId column) {
    const std::vector<Literal> members = members_of(column);
    rows_.add(-1, column);
    for (const Literal member : members) rows_.add(1, member);
    rows_.end({Source::logic});

    Groups<DefinitionId, Literal> values;
    Groups<std::size_t, Literal> exclusive;
    for (const Literal member : members) {
      cover(column, {&member, 1}, {});
      if (domains_.is_value(member)) values[domains_.owner(member.variable())].push_back(member);
      for (const std::size_t clique : cliques_of_.at(member)) exclusive[clique].push_back(member);
    }
    for (const auto& [owner, some] : values) {
      if (some.size() > 1) cover(column, some, {});
    }
    for (const auto& [clique, some] : exclusive) {
      if (some.size() > 1) cover(column, some, *cliques_[clique]);
    }
    for (std::size_t i = 0; i < 2 && members.size() == 2; ++i) {
      if (domains_.is_value(~members[i]))
        cases_[{~members[1 - i], domains_.owner(members[i].variable())}].push_back(
            {column, ~members[i]});
    }
  }

  // At most one of `some` holds, so the column is at least their sum.
  void cover(ColumnId column, std::span<const Literal> some, const Clique& clique) {
    rows_.add(1, column);
    for (const Literal member : some) rows_.add(-1, member, true);
    for (const Exclusion& pair : clique.exclusions) {
      if (std::ranges::binary_search(some, pair.first) &&
          std::ranges::binary_search(some, pair.second))
        rows_.rest_on(pair);
    }
    rows_.end({Source::logic, clique.by});
  }

  // A lecture in this room is there in some period: over values of one variable, the conjunctions
  // with `shared` add up to a single one.
  void link_cases(Literal shared, std::span<const Case> cases) {
    if (cases.size() < 2) return;
    for (const bool is_lower : {true, false}) {
      const int sign = is_lower ? 1 : -1;
      for (const auto [column, value] : cases) {
        rows_.add_constant(sign);
        rows_.add(-sign, column);
        if (is_lower) rows_.add(-1, value);
      }
      rows_.add(-sign, shared);
      rows_.add_constant(is_lower ? 1 : 0);
      rows_.end({Source::logic});
    }
  }

  RowWriter& rows_;
  const Domains& domains_;
  std::vector<ColumnId> columns_;
  std::vector<const Clique*> cliques_;
  Groups<Literal, std::size_t> cliques_of_;  // for each member of a column
  Groups<std::pair<Literal, DefinitionId>, Case> cases_;
};

}  // namespace

void link_disjunctions(RowWriter& rows, std::span<const Clique> cliques,
                       std::span<const Exclusion> exclusions) {
  std::vector<ColumnId> columns;
  for (std::size_t c = 0; c < rows.relaxation().columns.size(); ++c) {
    if (rows.relaxation().columns[c].kind == Column::Kind::any)
      columns.push_back(id_at<ColumnId>(c));
  }
  if (columns.empty()) return;
  DisjunctionLinker linker(rows, std::move(columns));
  for (const Clique& clique : cliques) linker.consider(clique);
  std::vector<Clique> pairs;
  for (const auto [first, second, by] : exclusions) {
    if (linker.is_member(first) && linker.is_member(second)) pairs.push_back({{first, second}, by});
  }
  for (const Clique& pair : pairs) linker.consider(pair);
  linker.run();
}

}  // namespace tsat::runtime
