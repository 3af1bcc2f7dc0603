#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compiler/logic/domain.hpp"

namespace tsat::compiler {

template <typename Atom>
struct Scaled {
  std::int64_t coefficient;
  Atom atom;
};

/// The least and the greatest that a multiple of an integer variable can be.
inline std::pair<Int128, Int128> bounds_of(Scaled<Declared> multiple) {
  const Int128 factor = multiple.coefficient;
  return std::minmax(
      {factor * multiple.atom.domain->least(), factor * multiple.atom.domain->greatest()});
}

struct Extreme;
using ExtremePtr = std::shared_ptr<const Extreme>;

/// An integer expression: a constant and a weighted sum. It waits to be compared, since only then
/// is it known how it is best encoded. Whatever could leave 64 bits is an `UnplacedError`.
class Linear {
 public:
  Linear() = default;
  explicit Linear(std::int64_t constant)
      : constant_(constant), least_(constant), greatest_(constant) {}
  explicit Linear(Declared integer);
  explicit Linear(ExtremePtr extreme);
  /// The greatest of some expressions, or the least. The caller may know that it is never below
  /// `floor`.
  static Linear extreme(bool is_max, std::vector<Linear> operands, std::int64_t floor = INT64_MIN);

  /// A formula counts 0 or 1.
  void add(std::int64_t coefficient, Term formula);
  void add(std::int64_t coefficient, const Linear& other);
  /// For a caller who knows better bounds than those of the summands added up.
  void narrow(std::int64_t least, std::int64_t greatest);

  std::int64_t constant() const { return constant_; }
  std::span<const Scaled<Term>> formulas() const { return formulas_; }
  std::span<const Scaled<Declared>> integers() const { return integers_; }
  std::span<const Scaled<ExtremePtr>> extremes() const { return extremes_; }
  std::size_t summands() const { return formulas_.size() + integers_.size() + extremes_.size(); }
  bool is_constant() const { return summands() == 0; }
  /// Whether it is one integer variable, scaled and shifted.
  bool is_of_one_variable() const { return summands() == 1 && integers_.size() == 1; }
  std::int64_t least() const { return least_; }
  std::int64_t greatest() const { return greatest_; }
  /// How deep its extremes nest.
  std::size_t depth() const { return depth_; }

 private:
  void widen(Int128 one_end, Int128 other_end);

  std::int64_t constant_ = 0;
  std::int64_t least_ = 0;
  std::int64_t greatest_ = 0;
  std::size_t depth_ = 0;
  std::vector<Scaled<Term>> formulas_;
  std::vector<Scaled<Declared>> integers_;
  std::vector<Scaled<ExtremePtr>> extremes_;
};

struct Extreme {
  bool is_max;
  std::vector<Linear> operands;
  std::int64_t least;
  std::int64_t greatest;

  /// Each of its values is the least and some multiple of this.
  Int128 step() const;
};

/// Throws an `UnplacedError` unless the number fits.
std::int64_t within_64_bits(Int128 number);

}  // namespace tsat::compiler
