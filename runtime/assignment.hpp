#pragma once

#include <utility>

#include "runtime/id_set.hpp"

namespace tsat::runtime {

/// A value for every variable. All start false.
class Assignment {
 public:
  Assignment() = default;
  explicit Assignment(std::size_t variables) : true_(variables) {}

  /// With the values of the first `kept` variables of another.
  Assignment(std::size_t variables, const Assignment& other, std::size_t kept) : true_(variables) {
    other.true_.for_each([&](Variable variable) {
      if (index(variable) < kept) true_.insert(variable);
    });
  }

  bool value(Variable variable) const { return true_.contains(variable); }
  bool holds(Literal literal) const { return value(literal.variable()) != literal.negative(); }
  bool holds(Pair pair) const { return holds(pair.first) || holds(pair.second); }
  bool holds_any(std::span<const Literal> clause) const {
    for (const Literal literal : clause) {
      if (holds(literal)) return true;
    }
    return false;
  }
  /// The literal of `variable` that holds.
  Literal literal(Variable variable) const { return Literal(variable, !value(variable)); }

  void make_true(Literal literal) { true_.set(literal.variable(), !literal.negative()); }
  IdSet<Variable>& true_variables() { return true_; }
  const IdSet<Variable>& true_variables() const { return true_; }

 private:
  IdSet<Variable> true_;
};

}  // namespace tsat::runtime
