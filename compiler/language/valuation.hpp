#pragma once

#include <map>

#include "compiler/language/value.hpp"
#include "compiler/logic/circuit.hpp"

namespace tsat::compiler {

/// What values that have variables come to in one solution.
class Valuation {
 public:
  Valuation(const Circuit& circuit, const runtime::Assignment& solution);

  /// A constant. The value must be a single one.
  Value of(const Value& value);

 private:
  bool holds(Term term) const;
  bool holds(const Gate& gate) const;
  std::int64_t number_of(Declared integer) const {
    return integer.domain->number(integer.position_in(solution_));
  }
  std::int64_t total(const Linear& sum);

  const Circuit& circuit_;
  const runtime::Assignment& solution_;
  std::vector<bool> gates_;
  std::map<const Extreme*, std::int64_t> extremes_;  // `let` can share one many times over
};

}  // namespace tsat::compiler
