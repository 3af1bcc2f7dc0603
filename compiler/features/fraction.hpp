#pragma once

#include <string_view>

#include "compiler/logic/linear.hpp"

namespace tsat::compiler {

/// A weighted sum of formulas over a positive denominator, so that decimals are exact. What is not
/// linear, or could leave 64 bits, is an `UnplacedError`.
class Fraction {
 public:
  Fraction() = default;
  /// It counts 0 or 1.
  explicit Fraction(Term formula) { numerator_.add(1, formula); }
  /// From digits, perhaps with a sign and a point.
  static Fraction of_decimal(std::string_view text);

  const Linear& numerator() const { return numerator_; }

  Fraction& add(std::int64_t factor, const Fraction& other);
  Fraction times(const Fraction& other) const;
  Fraction reciprocal() const;

 private:
  /// In its lowest terms.
  Fraction(std::int64_t numerator, std::int64_t denominator);

  Linear numerator_;
  std::int64_t denominator_ = 1;
};

}  // namespace tsat::compiler
