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

  void run() {
    for (std::size_t place = 0; place < formula_.inequalities().size(); ++place)
      add_inequality(place);
    const Buffer<Exclusion> exclusions = find_exclusions();
    for (Clique& clique : find_cliques(exclusions, formula_.user_variables(), control_))
      add_clique(std::move(clique));
    if (rows_.relaxation().rows.empty()) return;
    for (const ConstraintId id : all_constraints(formula_))
      formula_.for_each_clause(id,
                               [&](std::span<const Literal> clause) { add_clause(clause, id); });
    link_disjunctions(rows_, cliques_, exclusions);
    link_domains(rows_);
  }

 private:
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

  void add_clause(std::span<const Literal> clause, ConstraintId id) {
    if (std::ranges::any_of(clause, [&](Literal literal) { return formula_.is_helper(literal); }))
      return;
    if (clause.size() == 1) {
      add_fact(clause.front(), id);
    } else if (!on_integers_.contains(id)) {  // whose inequality stands for a clause at each bound
      // A first value is mostly "off" or "none", so this reads as a limit on the others.
      const bool is_limit = std::ranges::all_of(clause, [&](Literal literal) {
        const DefinitionId owner = rows_.relaxation().domains.owner(literal.variable());
        return owner != none<DefinitionId> && literal == formula_.definition(owner).bit(0);
      });
      for (const Literal literal : clause) rows_.add(-1, ~literal, is_limit);
      rows_.add_constant(clause.size() - 1);
      rows_.end({Source::clause, id});
    }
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
  std::vector<Clique> cliques_;
};

}  // namespace

Relaxation relax(const Formula& formula, Control& control) {
  Relaxation relaxation(formula);
  Relaxer(formula, relaxation, control).run();
  return relaxation;
}

}  // namespace tsat::runtime
