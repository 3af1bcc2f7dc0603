#include "runtime/linear/domains.hpp"

namespace tsat::runtime {

Domains::Domains(const Formula& formula)
    : formula_(formula), owners_(definitions_by_variable(formula)) {
  const auto definitions = formula.definitions();
  equalities_ = Adjacency<Equality>(definitions.size(), [&](auto add) {
    for (const Definition& equality : definitions) {
      if (equality.kind != Definition::Kind::equality) continue;
      const DefinitionId ladder = owners_[index(equality.first)] = owner(equality.bound);
      add(index(ladder),
          {index(equality.bound) - index(formula.definition(ladder).first) + 1, equality.first});
    }
  });
}

const Definition* Domains::ladder_of(Variable bit) const {
  if (owner(bit) == none<DefinitionId>) return nullptr;
  const Definition& whole = formula_.definition(owner(bit));
  return whole.kind == Definition::Kind::ladder && index(bit) - index(whole.first) < whole.count
             ? &whole
             : nullptr;
}

bool Domains::is_value(Literal literal) const {
  const Definition* const ladder = ladder_of(literal.variable());
  if (ladder == nullptr)
    return owner(literal.variable()) != none<DefinitionId> && !literal.negative();
  return literal == (literal.negative() ? ~ladder->bit(0) : ladder->bit(ladder->count - 1));
}

std::vector<std::pair<Literal, std::size_t>> Domains::values(DefinitionId id) const {
  const Definition& whole = formula_.definition(id);
  std::vector<std::pair<Literal, std::size_t>> all;
  if (whole.kind == Definition::Kind::choice) {
    for (std::size_t position = 0; position < whole.count; ++position)
      all.emplace_back(whole.bit(position), position);
  } else if (whole.numbers->size() > 1) {
    all = {{~whole.bit(0), 0}, {whole.bit(whole.count - 1), whole.count}};
    for (const auto [position, bit] : equalities(id)) all.emplace_back(Literal(bit), position);
  }
  return all;
}

void Domains::assign(DefinitionId id, std::size_t position, Assignment& values) const {
  const Definition& whole = formula_.definition(id);
  for (std::size_t offset = 0; offset < whole.count; ++offset) {
    values.true_variables().set(whole.bit(offset).variable(), whole.kind == Definition::Kind::choice
                                                                  ? offset == position
                                                                  : offset < position);
  }
  for (const Equality equality : equalities(id))
    values.true_variables().set(equality.bit, equality.position == position);
}

}  // namespace tsat::runtime
