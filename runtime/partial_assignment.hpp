#pragma once

#include "runtime/assignment.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// Values for some variables. All start open.
class PartialAssignment {
 public:
  PartialAssignment() = default;
  explicit PartialAssignment(std::size_t variables) : values_(variables), fixed_(variables) {}

  bool is_open(Variable variable) const { return !fixed_.contains(variable); }
  bool is_true(Literal literal) const {
    return !is_open(literal.variable()) && values_.holds(literal);
  }
  /// With the open variables false.
  const Assignment& values() const { return values_; }

  void fix(Literal literal) {
    fixed_.insert(literal.variable());
    values_.make_true(literal);
  }
  void open(Variable variable) {
    fixed_.erase(variable);
    values_.make_true(~Literal(variable));
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    fixed_.for_each([&](Variable variable) { visit(values_.literal(variable)); });
  }

  /// Leaves a clause's open literals in `rest`, unless it holds already.
  bool shorten(std::span<const Literal> clause, std::vector<Literal>& rest) const {
    rest.clear();
    for (const Literal literal : clause) {
      if (is_true(literal)) return false;
      if (is_open(literal.variable())) rest.push_back(literal);
    }
    return true;
  }

 private:
  Assignment values_;
  IdSet<Variable> fixed_;
};

}  // namespace tsat::runtime
