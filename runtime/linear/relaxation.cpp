#include <set>

#include "runtime/linear/links.hpp"

namespace tsat::runtime {
namespace {

class Relaxer {
 public:
  Relaxer(const Formula& formula, Relaxation& relaxation, Control& control)
      : formula_(formula),
        control_(control),
        rows_(formula, relaxation, control),
        counting_(formula.constraints()),
        on_integers_(formula.constraints()) {}

  void relax() {
    add_counts();
    if (rows_.relaxation().rows.empty()) return;
    for (const ConstraintId id : all_constraints(formula_)) add_plain_clauses(id);
    link_disjunctions(rows_, cliques_, exclusions_);
    link_domains(rows_);
  }

  void linearise(std::span<const Quantity> wanted, const IdSet<ConstraintId>& verbatim) {
    for (const Quantity quantity : wanted) {
      const Variable first = quantity.literals.front().variable();
      quantity.kind == Quantity::Kind::integer ? rows_.column_of_integer(first)
                                               : rows_.column_of(first);
    }
    add_counts();
    for (const Clique& clique : cliques_) {
      for (const Exclusion& pair : clique.exclusions)
        in_cliques_.insert(std::minmax(~pair.first, ~pair.second));
    }
    bool has_verbatim = false;
    for (const ConstraintId id : all_constraints(formula_)) {
      if (verbatim.contains(id)) {
        has_verbatim = true;
        formula_.for_each_clause(id, [&](auto clause) { add_clause(clause, id); });
      } else if (!counting_.contains(id)) {
        add_plain_clauses(id);
      }
    }
    for (std::size_t d = 0; d < formula_.definitions().size(); ++d) {
      const auto id = id_at<DefinitionId>(d);
      if (has_verbatim && formula_.definition(id).kind == Definition::Kind::shared)
        formula_.for_each_clause(id, [&](auto clause) { add_clause(clause, background); });
      if (rows_.relaxation().integers[d] != none<ColumnId>) mark_holes(formula_.definition(id));
    }
    link_disjunctions(rows_, cliques_, exclusions_);
    link_domains(rows_);
  }

 private:
  void add_counts() {
    for (std::size_t place = 0; place < formula_.inequalities().size(); ++place)
      add_inequality(place);
    exclusions_ = find_exclusions();
    for (Clique& clique : find_cliques(exclusions_, formula_.user_variables(), control_))
      add_clique(std::move(clique));
  }

  // A bound at each hole of an integer's domain keeps its column out of there.
  void mark_holes(const Definition& ladder) {
    for (std::size_t p = 1; p < ladder.numbers->size(); ++p) {
      if (ladder.numbers->number(p - 1) + 1 < ladder.numbers->number(p))
        rows_.column_of(ladder.bit(p - 1).variable());
    }
  }

  void add_inequality(std::size_t place) {
    const Inequalities::Header& header = formula_.inequalities().header(place);
    const Int128 sign = header.is_lower ? 1 : -1;
    Clique clique{.members = {}, .by = header.owner};
    bool is_clique = !header.is_lower && header.bound == 1;
    formula_.inequalities().for_each_summand(place, [&](std::int64_t weight, Quantity quantity) {
      const bool is_literal =
          quantity.kind != Quantity::Kind::integer && quantity.literals.size() == 1;
      const bool is_plain =
          !is_literal || quantity.literals.front().negative() == header.counts_negations;
      rows_.add(sign * weight, quantity, !header.is_clause && weight > 0 && is_plain);
      if (quantity.kind == Quantity::Kind::integer) on_integers_.insert(header.owner);
      is_clique = is_clique && is_literal && weight == 1;
      if (is_clique) clique.members.push_back(quantity.literals.front());
    });
    rows_.add_constant(-sign * header.bound);
    rows_.end({header.is_clause ? Source::clause : Source::count, header.owner, header.unit});
    if (!header.is_clause) counting_.insert(header.owner);
    if (is_clique) cliques_.push_back(std::move(clique));
  }

  Buffer<Exclusion> find_exclusions() const {
    Buffer<Exclusion> exclusions;
    formula_.for_each_pair([&](Pair pair, ConstraintId id) {
      if (id != background && !counting_.contains(id) &&
          pair.first.variable() != pair.second.variable() &&
          !formula_.is_helper(std::max(pair.first, pair.second)))
        exclusions.push_back({~pair.first, ~pair.second, id});
    });
    return exclusions;
  }

  void add_clique(Clique clique) {
    for (const Literal member : clique.members) rows_.add(-1, member);
    for (const Exclusion& exclusion : clique.exclusions) rows_.rest_on(exclusion);
    rows_.add_constant(1);
    rows_.end({Source::clique});
    cliques_.push_back(std::move(clique));
  }

  void add_plain_clauses(ConstraintId id) {
    formula_.for_each_clause(id, [&](std::span<const Literal> clause) {
      if (std::ranges::any_of(clause, [&](Literal literal) { return formula_.is_helper(literal); }))
        return;
      if (clause.size() == 1) {
        add_fact(clause.front(), id);
      } else if (!on_integers_.contains(
                     id) &&  // whose inequality stands for a clause at each bound
                 (clause.size() != 2 || !in_cliques_.contains(std::minmax(clause[0], clause[1])))) {
        add_clause(clause, id);
      }
    });
  }

  void add_clause(std::span<const Literal> clause, ConstraintId id) {
    // A first value is mostly "off" or "none", so this reads as a limit on the others.
    const bool is_limit = std::ranges::all_of(clause, [&](Literal literal) {
      const DefinitionId owner = rows_.relaxation().domains.owner(literal.variable());
      return owner != none<DefinitionId> && literal == formula_.definition(owner).bit(0);
    });
    for (const Literal literal : clause) rows_.add(-1, ~literal, is_limit);
    rows_.add_constant(clause.size() - 1);
    rows_.end({Source::clause, id});
  }

  void add_fact(Literal literal, ConstraintId id) {
    const Relaxation& relaxation = rows_.relaxation();
    const DefinitionId owner = relaxation.domains.owner(literal.variable());
    const Definition* const ladder = relaxation.domains.ladder_of(literal.variable());
    if (ladder != nullptr && relaxation.integers[index(owner)] != none<ColumnId>) {
      const Int128 sign = literal.negative() ? -1 : 1;
      const std::size_t below = index(literal.variable()) - index(ladder->first);
      rows_.add(sign, relaxation.integers[index(owner)]);
      rows_.add_constant(-sign * ladder->numbers->number(literal.negative() ? below : below + 1));
      rows_.end({Source::fact, id});
    }
    // Giving a variable one value reads best as ruling out its others.
    rows_.add(-1, ~literal, owner != none<DefinitionId>);
    rows_.end({Source::fact, id});
  }

  const Formula& formula_;
  Control& control_;
  RowWriter rows_;
  IdSet<ConstraintId> counting_;
  IdSet<ConstraintId> on_integers_;
  Buffer<Exclusion> exclusions_;
  std::vector<Clique> cliques_;
  std::set<std::pair<Literal, Literal>> in_cliques_;  // clauses that need no row of their own
};

}  // namespace

Relaxation relax(const Formula& formula, Control& control) {
  Relaxation relaxation(formula);
  Relaxer(formula, relaxation, control).relax();
  return relaxation;
}

Relaxation linearise(const Formula& formula, std::span<const Quantity> wanted,
                     const IdSet<ConstraintId>& verbatim, Control& control) {
  Relaxation relaxation(formula);
  Relaxer(formula, relaxation, control).linearise(wanted, verbatim);
  return relaxation;
}

}  // namespace tsat::runtime
