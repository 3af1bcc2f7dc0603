#include "compiler/logic/domain.hpp"

#include <ranges>

#include "compiler/language/value.hpp"

namespace tsat::compiler {

Domain::Domain(std::shared_ptr<const List> values, bool is_bare)
    : values_(std::move(values)),
      is_integer_(values_->shape().types != type_bit(Type::string)),
      is_bare_(is_bare),
      size_(values_->size()) {
  if (!is_integer_ || size_ == 0) return;
  least_ = std::get<std::int64_t>(values_->at(0));
  for (std::size_t i = 0; i < size_ && !values_->range_start(); ++i)
    numbers_.push_back(std::get<std::int64_t>(values_->at(i)));
}

std::size_t Domain::count_below(Int128 bound) const {
  if (numbers_.empty())
    return static_cast<std::size_t>(std::clamp<Int128>(bound - least_, 0, size_));
  return static_cast<std::size_t>(
      std::ranges::partition_point(numbers_, [&](std::int64_t number) { return number < bound; }) -
      numbers_.begin());
}

std::size_t Declared::position_among_bits(const runtime::Assignment& values) const {
  const auto holds = [&](std::size_t offset) { return values.holds(bit(offset)); };
  const auto offsets = std::views::iota(std::size_t{0}, bits());
  const auto found = is_choice() ? std::ranges::find_if(offsets, holds)
                                 : std::ranges::partition_point(offsets, holds);
  return found == offsets.end() ? bits() : *found;
}

void Declared::assign(std::size_t position, runtime::Assignment& values) const {
  for (std::size_t offset = 0; offset < bits(); ++offset)
    values.true_variables().set(bit(offset).variable(),
                                is_choice() ? offset == position : offset < position);
}

}  // namespace tsat::compiler
