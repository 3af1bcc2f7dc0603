#pragma once

#include <memory>
#include <vector>

#include "compiler/logic/term.hpp"
#include "runtime/assignment.hpp"

namespace tsat::compiler {

class List;

/// The values of a variable that is not boolean, by position: rising integers, or strings.
///
/// An integer takes the order encoding, a bit for each `x >= k`, which keeps inequalities over two
/// variables binary. A string takes a bit for each value.
class Domain : public runtime::Numbers {
 public:
  /// `is_bare` says that the strings are enum members, which need no quotes.
  Domain(std::shared_ptr<const List> values, bool is_bare);

  const std::shared_ptr<const List>& values() const { return values_; }
  bool is_integer() const { return is_integer_; }
  bool is_bare() const { return is_bare_; }
  /// Even a lone value has a bit, since a variable is known by its first.
  std::size_t bits() const { return is_integer_ && size() > 1 ? size() - 1 : size(); }

 private:
  std::shared_ptr<const List> values_;
  bool is_integer_;
  bool is_bare_;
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
