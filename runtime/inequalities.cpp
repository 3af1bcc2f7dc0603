#include "runtime/inequalities.hpp"

namespace tsat::runtime {

void Inequalities::add(std::int64_t weight, Quantity quantity) {
  const auto count = static_cast<std::uint32_t>(quantity.literals.size());
  if (weight != 1 || count != 1 || quantity.kind == Quantity::Kind::integer)
    special_.push_back({weight, literals_.size(), count, quantity.kind});
  for (const Literal literal : quantity.literals) add(literal);
}

void Inequalities::abandon() {
  literals_.resize(start(size()).literals);
  special_.resize(start(size()).special);
}

void Inequalities::copy(const Inequalities& other, ConstraintId id, ConstraintId owner,
                        std::optional<Literal> excuse) {
  for (std::size_t place = other.first_of(id);
       place < other.size() && other.header(place).owner == id; ++place) {
    other.for_each_summand(place,
                           [&](std::int64_t weight, Quantity quantity) { add(weight, quantity); });
    Header header = other.header(place);
    header.owner = owner;
    if (excuse) add_excuse(*excuse, header);
    end(header);
  }
}

}  // namespace tsat::runtime
