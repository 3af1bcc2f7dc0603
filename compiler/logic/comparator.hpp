#pragma once

#include <map>

#include "compiler/logic/circuit.hpp"
#include "compiler/names.hpp"

namespace tsat::compiler {

/// Turns comparisons of integer expressions into the simplest gates that say them.
class Comparator {
 public:
  Comparator(Circuit& circuit, const Names& names, Control& control)
      : circuit_(circuit), names_(names), control_(control) {}

  /// `left + margin <= right`
  Term at_most(const Linear& left, const Linear& right, std::int64_t margin = 0);
  Term equal(const Linear& left, const Linear& right);
  /// The same value with no `min` or `max` in it.
  Linear without_extremes(const Linear& expression);

 private:
  /// At most zero. It may pass 64 bits, since it is only ever compared.
  struct Excess {
    Int128 constant = 0;
    std::vector<Scaled<Term>> formulas;
    std::vector<Scaled<Declared>> integers;
    std::vector<Scaled<ExtremePtr>> extremes;

    void add(std::int64_t factor, const Linear& expression);
  };

  Term at_most_zero(Excess excess);
  Term distribute(Excess excess);
  Term plain_inequality(Excess excess);
  bool repeats_a_choice(std::span<const Term> operands) const;

  const Linear& expansion(const Extreme& extreme);
  Linear by_thresholds(const Extreme& extreme, std::span<const std::int64_t> values);
  Linear by_selection(const Extreme& extreme);
  void add_if(Linear& sum, Term condition, const Linear& expression);

  Circuit& circuit_;
  const Names& names_;
  Control& control_;
  std::map<const Extreme*, Linear> expansions_;  // `let` can share one many times over
};

}  // namespace tsat::compiler
