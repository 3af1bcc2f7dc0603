// What the six comparisons and `in` do to values. Each throws an `UnplacedError` rather than be
// silently false.
#pragma once

#include "compiler/language/arithmetic.hpp"
#include "compiler/language/workshop.hpp"

namespace tsat::compiler {

template <typename Ordered>
bool stands_in_order(Operator op, const Ordered& a, const Ordered& b) {
  if (op == Operator::equal || op == Operator::unequal) return (a == b) == (op == Operator::equal);
  if (op == Operator::less || op == Operator::at_least) return (a < b) == (op == Operator::less);
  return (b < a) == (op == Operator::greater);
}

Term compare(Operator op, const Value& a, const Value& b, const Workshop& workshop);

}  // namespace tsat::compiler
