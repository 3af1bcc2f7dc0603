#include "compiler/logic/domain.hpp"

#include <ranges>

#include "compiler/language/value.hpp"

namespace tsat::compiler {

namespace {

bool are_integers(const List& values) { return values.shape().types != type_bit(Type::string); }

// Strings have their positions.
runtime::Numbers numbers_of(const List& values) {
  if (!are_integers(values) || values.range_start())
    return {values.range_start().value_or(0), values.size()};
  std::vector<std::int64_t> list;
  list.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    list.push_back(std::get<std::int64_t>(values.at(i)));
  return runtime::Numbers(std::move(list));
}

}  // namespace

Domain::Domain(std::shared_ptr<const List> values, bool is_bare)
    : Numbers(numbers_of(*values)),
      values_(std::move(values)),
      is_integer_(are_integers(*values_)),
      is_bare_(is_bare) {}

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
