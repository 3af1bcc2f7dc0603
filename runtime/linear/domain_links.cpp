#include "runtime/linear/links.hpp"

namespace tsat::runtime {
namespace {

bool has_column(const RowWriter& rows, Variable bit) {
  return rows.relaxation().bits[index(bit)] != none<ColumnId>;
}

void link_choice(RowWriter& rows, const Definition& choice) {
  bool is_used = false;
  for (std::size_t offset = 0; offset < choice.count; ++offset)
    is_used = is_used || has_column(rows, choice.bit(offset).variable());
  if (!is_used) return;
  for (const int sign : {1, -1}) {
    for (std::size_t offset = 0; offset < choice.count; ++offset)
      rows.add(sign, choice.bit(offset));
    rows.add_constant(-sign);
    rows.end({Source::one_value});
  }
}

/// The bounds that have columns cut a domain into stretches. The rest of the ladder plays no part,
/// so the width of the domain costs nothing.
class IntegerLinker {
 public:
  IntegerLinker(RowWriter& rows, DefinitionId id)
      : rows_(rows),
        ladder_(rows.formula().definition(id)),
        integer_(rows.relaxation().integers[index(id)]) {
    const std::size_t size = ladder_.numbers->size();
    for (std::size_t begin = 0, end = 1; end <= size; ++end) {
      if (end == size || has_column(rows, ladder_.bit(end - 1).variable()))
        stretches_.push_back({std::exchange(begin, end), end});
    }
    for (const Domains::Equality equality : rows.relaxation().domains.equalities(id)) {
      if (has_column(rows, equality.bit))
        std::ranges::upper_bound(stretches_, equality.position, {}, &Stretch::end)
            ->values.push_back(equality);
    }
  }

  void run() {
    for (const Stretch& stretch : stretches_) {
      for (const int sign : {1, -1}) {
        if (sign < 0 && stretch.values.size() < stretch.end - stretch.begin) continue;
        add_inside(sign, stretch);
        for (const auto [position, bit] : stretch.values) rows_.add(-sign, Literal(bit));
        rows_.end({Source::one_value});
      }
    }
    if (integer_ == none<ColumnId>) return;
    link_value(1);
    link_value(-1);
  }

 private:
  struct Stretch {
    std::size_t begin;
    std::size_t end;
    std::vector<Domains::Equality> values{};  ///< those that have columns
  };

  // Whether the value is in the stretch.
  void add_inside(Int128 weight, const Stretch& stretch) {
    if (stretch.begin == 0) {
      rows_.add_constant(weight);
    } else {
      rows_.add(weight, ladder_.bit(stretch.begin - 1));
    }
    if (stretch.end < ladder_.numbers->size()) rows_.add(-weight, ladder_.bit(stretch.end - 1));
  }

  // The integer is at least the first number of its stretch, or at most the last.
  void link_value(Int128 sign) {
    rows_.add(sign, integer_);
    for (const Stretch& stretch : stretches_) {
      const Int128 end = ladder_.numbers->number(sign > 0 ? stretch.begin : stretch.end - 1);
      add_inside(-sign * end, stretch);
      for (const auto [position, bit] : stretch.values)
        rows_.add(-sign * (ladder_.numbers->number(position) - end), Literal(bit));
    }
    rows_.end({Source::logic});
  }

  RowWriter& rows_;
  const Definition& ladder_;
  ColumnId integer_;
  std::vector<Stretch> stretches_;
};

}  // namespace

void link_domains(RowWriter& rows) {
  const auto definitions = rows.formula().definitions();
  for (std::size_t d = 0; d < definitions.size(); ++d) {
    if (definitions[d].kind == Definition::Kind::choice) link_choice(rows, definitions[d]);
    if (definitions[d].kind == Definition::Kind::ladder)
      IntegerLinker(rows, id_at<DefinitionId>(d)).run();
  }
}

}  // namespace tsat::runtime
