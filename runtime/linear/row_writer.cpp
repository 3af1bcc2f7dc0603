#include "runtime/linear/row_writer.hpp"

namespace tsat::runtime {

ColumnId RowWriter::make(Column column) {
  relaxation_.columns.push_back(std::move(column));
  return id_at<ColumnId>(relaxation_.columns.size() - 1);
}

ColumnId RowWriter::column_of(Variable bit) {
  ColumnId& column = relaxation_.bits[index(bit)];
  if (column != none<ColumnId>) return column;
  const DefinitionId owner = relaxation_.domains.owner(bit);
  const bool is_first_value = owner != none<DefinitionId> &&
                              formula_.definition(owner).kind == Definition::Kind::choice &&
                              formula_.definition(owner).first == bit;
  column = make({.kind = Column::Kind::bit, .variable = bit, .is_usually_true = is_first_value});
  return column;
}

ColumnId RowWriter::column_of_integer(Variable first_bit) {
  const DefinitionId ladder = relaxation_.domains.owner(first_bit);
  const Numbers& numbers = *formula_.definition(ladder).numbers;
  ColumnId& column = relaxation_.integers[index(ladder)];
  if (column == none<ColumnId>)
    column = make({Column::Kind::integer, first_bit, numbers.least(), numbers.greatest()});
  return column;
}

void RowWriter::add(Int128 weight, ColumnId column, bool is_complement, bool as_written) {
  if (is_complement) constant_ += weight;
  const Reading reading = is_complement ? Reading::complement : Reading::plain;
  summands_.push_back(
      {is_complement ? -weight : weight, column, as_written ? reading : Reading::either});
}

void RowWriter::add(Int128 weight, Literal literal, bool as_written) {
  add(weight, column_of(literal.variable()), literal.negative(), as_written);
}

void RowWriter::add(Int128 weight, Quantity quantity, bool as_written) {
  const Variable first = quantity.literals.front().variable();
  if (quantity.kind == Quantity::Kind::integer) {
    add(weight, column_of_integer(first));
    return;
  }
  if (quantity.literals.size() == 1) {
    add(weight, quantity.literals.front(), as_written);
    return;
  }
  const bool is_all = quantity.kind == Quantity::Kind::all;
  members_.clear();
  for (const Literal literal : quantity.literals) members_.push_back(is_all ? ~literal : literal);
  std::ranges::sort(members_);
  members_.erase(std::unique(members_.begin(), members_.end()), members_.end());
  const auto [place, is_new] = disjunctions_.try_emplace(members_);
  if (is_new)
    place->second = make({.kind = Column::Kind::any, .variable = first, .members = members_});
  add(weight, place->second, is_all, as_written);
}

void RowWriter::merge_summands() {
  if (!std::ranges::is_sorted(summands_, {}, &Summand::column))
    std::ranges::stable_sort(summands_, {}, &Summand::column);
  for (std::size_t i = summands_.size(); i-- > 1;) {
    if (summands_[i].column == summands_[i - 1].column)
      summands_[i - 1].weight += std::exchange(summands_[i].weight, 0);
  }
  std::erase_if(summands_, [](const Summand& summand) { return summand.weight == 0; });
}

void RowWriter::end(Row row) {
  control_.tick();
  merge_summands();
  Int128 divisor = summands_.empty() ? 1 : 0;
  Int128 least = constant_;
  bool fits = true;
  for (const auto& [weight, id, reading] : summands_) {
    if (divisor != 1) divisor = greatest_common_divisor(weight, divisor);
    const Column& column = relaxation_.column(id);
    fits = fits && fits_64_bits(weight) && -Column::largest <= column.least &&
           column.greatest <= Column::largest;
    if (fits) least += weight * (weight > 0 ? column.least : column.greatest);
  }
  // The left side is whole, so the right may be rounded up.
  const Int128 at_least = divisor == 1 ? -constant_ : -floor_divide(constant_, divisor);
  if (fits && least < 0 && fits_64_bits(at_least) && fits_64_bits(divisor * row.unit)) {
    for (const auto& [weight, column, reading] : summands_)
      relaxation_.entries.push_back(
          {static_cast<std::int64_t>(divisor == 1 ? weight : weight / divisor), column, reading});
    row.unit *= static_cast<std::int64_t>(divisor);
    row.at_least = static_cast<std::int64_t>(at_least);
    row.entries_end = relaxation_.entries.size();
    row.exclusions_end = relaxation_.exclusions.size();
    relaxation_.rows.push_back(row);
  } else {
    relaxation_.exclusions.resize(
        relaxation_.rows.empty() ? 0 : relaxation_.rows.back().exclusions_end);
  }
  summands_.clear();
  constant_ = 0;
}

}  // namespace tsat::runtime
