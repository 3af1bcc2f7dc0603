// From a point of a relaxation to values.
#include <cmath>

#include "runtime/linear/relaxation.hpp"

namespace tsat::runtime {
namespace {

std::size_t rounded_position(const Relaxation& relaxation, std::span<const double> point,
                             DefinitionId id) {
  const Definition& whole = relaxation.domains.formula().definition(id);
  if (const ColumnId integer = relaxation.integers[index(id)]; integer != none<ColumnId>) {
    const auto nearest = static_cast<Int128>(std::round(point[index(integer)]));
    return std::min(whole.numbers->count_below(nearest), whole.numbers->size() - 1);
  }
  const auto holds = [&](Variable bit) {
    const ColumnId column = relaxation.bits[index(bit)];
    return column != none<ColumnId> && point[index(column)] > 0.5;
  };
  for (const auto [position, bit] : relaxation.domains.equalities(id)) {
    if (holds(bit)) return position;
  }
  const bool is_choice = whole.kind == Definition::Kind::choice;
  std::size_t position = whole.count;
  while (position > 0 && !holds(whole.bit(position - 1).variable())) --position;
  if (is_choice) return position == 0 ? 0 : position - 1;
  // The first value from there on that the point does not rule out.
  const auto equalities = relaxation.domains.equalities(id);
  const auto is_ruled_out = [&] {
    const auto found = std::ranges::find(equalities, position, &Domains::Equality::position);
    return found != equalities.end() && relaxation.bits[index(found->bit)] != none<ColumnId>;
  };
  while (position + 1 < whole.numbers->size() && is_ruled_out()) ++position;
  return position;
}

}  // namespace

Assignment Relaxation::rounded(std::span<const double> point) const {
  const Formula& formula = domains.formula();
  Assignment values(formula.variables());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (columns[c].kind == Column::Kind::bit && point[c] > 0.5)
      values.make_true(Literal(columns[c].variable));
  }
  for (std::size_t d = 0; d < formula.definitions().size(); ++d) {
    const Definition::Kind kind = formula.definitions()[d].kind;
    const auto id = id_at<DefinitionId>(d);
    if (kind == Definition::Kind::ladder || kind == Definition::Kind::choice)
      domains.assign(id, rounded_position(*this, point, id), values);
  }
  return values;
}

}  // namespace tsat::runtime
