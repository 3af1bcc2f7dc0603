#pragma once

#include <memory>
#include <vector>

#include "compiler/logic/term.hpp"
#include "runtime/assignment.hpp"
#include "runtime/int128.hpp"

namespace tsat::compiler {

class List;
using runtime::Int128;

/// The values of a variable that is not boolean, by position: rising integers, or strings.
///
/// An integer takes the order encoding, a bit for each `x >= k`, which keeps inequalities over two
/// variables binary. A string takes a bit for each value.
class Domain {
 public:
  /// `is_bare` says that the strings are enum members, which need no quotes.
  Domain(std::shared_ptr<const List> values, bool is_bare);

  const std::shared_ptr<const List>& values() const { return values_; }
  bool is_integer() const { return is_integer_; }
  bool is_bare() const { return is_bare_; }
  std::size_t size() const { return size_; }
  /// Even a lone value has a bit, since a variable is known by its first.
  std::size_t bits() const { return is_integer_ && size_ > 1 ? size_ - 1 : size_; }

  std::int64_t number(std::size_t position) const {
    return numbers_.empty() ? least_ + static_cast<std::int64_t>(position) : numbers_[position];
  }
  std::int64_t least() const { return least_; }
  std::int64_t greatest() const { return number(size_ - 1); }
  /// How many of the integers are less than `bound`.
  std::size_t count_below(Int128 bound) const;

 private:
  std::shared_ptr<const List> values_;
  bool is_integer_;
  bool is_bare_;
  std::size_t size_;
  std::int64_t least_ = 0;
  std::vector<std::int64_t> numbers_;  // none for a range
};

/// A variable as the user declared it, which is one or more of the solver's.
struct Declared {
  Variable first;
  const Domain* domain = nullptr;  ///< none for a boolean

  std::size_t bits() const { return domain != nullptr ? domain->bits() : 1; }
  Literal bit(std::size_t offset) const { return Literal(id_at<Variable>(index(first) + offset)); }
  bool is_integer() const { return domain != nullptr && domain->is_integer(); }
  bool is_choice() const { return domain != nullptr && !domain->is_integer(); }

  /// That an integer has the value at `position`, or a later one.
  Term from(std::size_t position) const {
    return position == 0 || position >= domain->size() ? Term::constant(position == 0)
                                                       : Term(bit(position - 1));
  }

  /// The position of its value. A boolean's is 0 or 1.
  std::size_t position_in(const runtime::Assignment& values) const {
    return domain == nullptr ? static_cast<std::size_t>(values.value(first))
                             : position_among_bits(values);
  }
  std::size_t position_among_bits(const runtime::Assignment& values) const;
  void assign(std::size_t position, runtime::Assignment& values) const;
};

}  // namespace tsat::compiler
