#pragma once

#include "runtime/explain/refuter.hpp"
#include "runtime/explain/vicinity.hpp"

namespace tsat::runtime {

/// Finds cores for constraints that cannot join some others, which can all hold.
class Rejections {
 public:
  Rejections(const Formula& formula, std::span<const ConstraintId> left_out);

  /// One that was left out joins the others.
  void admit(ConstraintId id);
  /// Of one that was left out, with some of the others.
  Constraints core_with(ConstraintId id, Control& control);
  /// In looks at a literal.
  std::size_t work();

 private:
  std::optional<Constraints> on_a_cycle(ConstraintId id);
  std::optional<Constraints> against_facts(ConstraintId id);

  const Formula& formula_;
  Refuter bare_;                       // which holds nothing
  std::optional<Refuter> from_facts_;  // these two are made when first needed
  std::optional<Vicinity> vicinity_;
  std::size_t passes_ = 0;  // over the whole formula
};

/// A core among the `chosen` constraints, which cannot all hold.
Constraints core_within(const Formula& formula, const Constraints& chosen, Search search,
                        Control& control);

}  // namespace tsat::runtime
