#include "compiler/features/fraction.hpp"

#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

using runtime::greatest_common_divisor;

Fraction::Fraction(std::int64_t numerator, std::int64_t denominator) {
  const Int128 divisor =
      greatest_common_divisor(numerator, denominator) * (denominator < 0 ? -1 : 1);
  numerator_ = Linear(within_64_bits(numerator / divisor));
  denominator_ = within_64_bits(denominator / divisor);
}

Fraction Fraction::of_decimal(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point != std::string_view::npos) text = text.substr(0, text.find_last_not_of('0') + 1);
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  for (std::size_t i = text.starts_with('-') ? 1 : 0; i < text.size(); ++i) {
    if (i == point) continue;
    constexpr std::int64_t eighteen_digits = 100'000'000'000'000'000;
    if (std::max(numerator, denominator) >= eighteen_digits)
      throw UnplacedError("the number " + abridged(text, 30) + " has more than 18 digits",
                          "round it");
    numerator = numerator * 10 + (text[i] - '0');
    if (i > point) denominator *= 10;
  }
  return {text.starts_with('-') ? -numerator : numerator, denominator};
}

Fraction& Fraction::add(std::int64_t factor, const Fraction& other) {
  const std::int64_t growth = within_64_bits(
      other.denominator_ / greatest_common_divisor(denominator_, other.denominator_));
  if (growth > 1) {
    numerator_.add(growth, std::exchange(numerator_, {}));
    denominator_ = within_64_bits(Int128{denominator_} * growth);
  }
  numerator_.add(factor * (denominator_ / other.denominator_), other.numerator_);
  return *this;
}

Fraction Fraction::times(const Fraction& other) const {
  const Fraction& constant = numerator_.is_constant() ? *this : other;
  const Fraction& rest = numerator_.is_constant() ? other : *this;
  if (!constant.numerator_.is_constant())
    throw UnplacedError("tsat does not support a product of two attributes",
                        "one side of `*` must be a plain number");
  Fraction product;
  product.numerator_.add(constant.numerator_.constant(), rest.numerator_);
  product.denominator_ = within_64_bits(Int128{denominator_} * other.denominator_);
  return product;
}

Fraction Fraction::reciprocal() const {
  if (!numerator_.is_constant())
    throw UnplacedError("tsat does not support division by an attribute",
                        "the right side of `/` must be a plain number");
  if (numerator_.constant() == 0) throw UnplacedError("this divides by zero");
  return {denominator_, numerator_.constant()};
}

}  // namespace tsat::compiler
