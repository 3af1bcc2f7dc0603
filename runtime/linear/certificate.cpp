#include "runtime/linear/certificate.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace tsat::runtime {
namespace {

using Proposal = std::span<const std::pair<RowId, double>>;

// The least factor that makes the number about whole, by its continued fraction.
double denominator_of(double number) {
  constexpr double tolerance = 1e-6;
  double before = 0;
  double denominator = 1;
  for (double rest = number; std::abs(std::remainder(number * denominator, 1.0)) > tolerance &&
                             denominator < 1 / tolerance;) {
    rest = 1 / (rest - std::floor(rest));
    before = std::exchange(denominator, std::floor(rest) * denominator + before);
  }
  return denominator;
}

// Every total stays within 64 bits, and so do the totals of what is needed and what is possible.
std::optional<Certificate> check(const Relaxation& relaxation, std::span<const Bounds> bounds,
                                 Proposal proposal, double scale) {
  Certificate certificate;
  std::int64_t divisor = 0;
  for (const auto& [row, multiplier] : proposal) {
    if (!(multiplier * scale < 0x1p62)) return std::nullopt;
    if (const std::int64_t times = std::llround(multiplier * scale); times > 0) {
      certificate.rows.emplace_back(row, times);
      divisor = std::gcd(divisor, times);
    }
  }
  std::map<ColumnId, Int128> totals;
  Int128 shortfall = 0;
  for (auto& [row, times] : certificate.rows) {
    times /= divisor;
    for (const Entry& entry : relaxation.entries_of(row)) {
      Int128& total = totals[entry.column];
      total += Int128{times} * entry.coefficient;
      if (!fits_64_bits(total)) return std::nullopt;
    }
    shortfall += Int128{times} * relaxation.row(row).at_least;
    if (!fits_64_bits(shortfall)) return std::nullopt;
  }
  for (const auto& [column, total] : totals) {
    if (total == 0) continue;
    certificate.left_over.emplace_back(column, static_cast<std::int64_t>(total));
    shortfall -= total * (total > 0 ? bounds[index(column)].greatest : bounds[index(column)].least);
    if (!fits_64_bits(shortfall)) return std::nullopt;
  }
  certificate.short_by = static_cast<std::int64_t>(shortfall);
  return shortfall > 0 ? std::optional(std::move(certificate)) : std::nullopt;
}

}  // namespace

std::optional<Certificate> certify(const Relaxation& relaxation, std::span<const Bounds> bounds,
                                   Proposal proposal) {
  if (proposal.empty()) return std::nullopt;
  const double least = std::ranges::min(proposal, {}, &std::pair<RowId, double>::second).second;
  double exact = 1 / least;
  for (const auto& [row, multiplier] : proposal) {
    if (exact * least < 1e12) exact *= denominator_of(multiplier * exact);
  }
  if (auto certificate = check(relaxation, bounds, proposal, exact)) return certificate;
  // Any multipliers give a true inequality, so rough ones do if the shortfall is large.
  const double greatest = std::ranges::max(proposal, {}, &std::pair<RowId, double>::second).second;
  for (int digits = 0; digits < 62; digits += 4) {
    if (auto certificate = check(relaxation, bounds, proposal, std::ldexp(1 / greatest, digits)))
      return certificate;
  }
  return std::nullopt;
}

}  // namespace tsat::runtime
