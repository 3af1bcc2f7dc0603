#include "report/shared_values.hpp"

#include <numeric>

namespace tsat::report {
namespace {

using compiler::Declared, runtime::Literal;

// The literals are all those on the variable's own bits.
std::vector<std::size_t> positions_left(Declared variable, std::span<const Literal> literals) {
  const auto offset = [&](Literal literal) {
    return std::size_t{index(literal.variable()) - index(variable.first)};
  };
  if (variable.is_integer()) {
    const auto upper = std::ranges::find_if(literals, &Literal::negative);
    const auto least = static_cast<std::size_t>(upper - literals.begin());
    const std::size_t greatest =
        upper == literals.end() ? variable.domain->size() - 1 : offset(*upper);
    return least == greatest ? std::vector{least} : std::vector{least, greatest};
  }
  std::vector<std::size_t> left(variable.domain->size());
  std::iota(left.begin(), left.end(), 0);
  for (const Literal literal : literals) {
    if (literal.negative()) left[offset(literal)] = SIZE_MAX;
  }
  std::erase(left, SIZE_MAX);
  return left;
}

}  // namespace

SharedValues shared_values(const compiler::Names& names, std::span<const Literal> literals) {
  SharedValues shared;
  while (!literals.empty()) {
    const Declared variable = names.declared(literals.front().variable());
    std::size_t own = 0;
    while (own < literals.size() &&
           index(literals[own].variable()) - index(variable.first) < variable.bits())
      ++own;
    if (variable.domain == nullptr) {
      shared.forced.push_back({variable, literals.front().negative() ? 0U : 1U});
    } else if (own > 0) {  // and not a bit for `x == k`, which says nothing new about its bounds
      std::vector<std::size_t> left = positions_left(variable, literals.first(own));
      if (left.size() == 1) shared.forced.push_back({variable, left.front()});
      if (left.size() > 1) shared.possible.push_back({variable, std::move(left)});
    }
    literals = literals.subspan(std::max<std::size_t>(own, 1));
  }
  return shared;
}

}  // namespace tsat::report
