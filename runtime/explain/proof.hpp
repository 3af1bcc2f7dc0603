#pragma once

#include <span>

#include "runtime/buffer.hpp"
#include "runtime/literal.hpp"

namespace tsat::runtime {

/// One line of reasoning, in the user's variables.
struct Step {
  enum class Kind : std::uint8_t {
    suppose,  ///< opens a case in which `literal` holds
    derive,   ///< `by` and the premises force `literal`
    clash,    ///< `by` cannot hold with the premises; the innermost case closes, and its opposite
              ///< holds
  };

  Kind kind;
  Literal literal;  ///< for a clash, what `by` would force, if that is a user's literal
  ConstraintId by;  ///< the `background` if it follows by logic alone
  std::uint32_t first_premise;
  std::uint32_t premise_count;

  bool has_literal() const { return literal != Literal(none<Variable>); }
};

struct Proof {
  Buffer<Step> steps;
  Buffer<Literal> premises;

  std::span<const Literal> from(const Step& step) const {
    return std::span(premises).subspan(step.first_premise, step.premise_count);
  }
};

}  // namespace tsat::runtime
