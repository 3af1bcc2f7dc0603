#pragma once

#include <functional>
#include <new>
#include <vector>

#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// Keeps count of the variables that are made, and holds all sizes to a limit.
class SizeBudget {
 public:
  /// It throws, and is told what there are too many of.
  using Refusal = std::function<void(const char* things)>;

  SizeBudget(std::size_t most, Refusal refuse, Control& control)
      : most_(most), refuse_(std::move(refuse)), control_(control) {}
  explicit SizeBudget(Control& control)
      : SizeBudget(Formula::most_variables, [](const char*) { throw std::bad_alloc(); }, control) {}

  Control& control() { return control_; }
  void check(std::size_t used, std::uint64_t more, const char* things) const {
    if (more > most_ || used + more > most_) refuse_(things);
  }
  void check_variables(std::uint64_t more) const { check(variables_, more, "variables"); }
  void spend_variables(std::uint64_t more) {
    check_variables(more);
    variables_ += more;
  }

 private:
  std::size_t most_;
  Refusal refuse_;
  Control& control_;
  std::size_t variables_ = 0;  // helpers included
};

/// Where the clauses of one constraint or definition go.
class ClauseWriter {
 public:
  ClauseWriter(Formula& formula, SizeBudget& budget) : formula_(formula), budget_(budget) {}

  Formula& formula() { return formula_; }
  Control& control() { return budget_.control(); }

  Literal add_helper() {
    control().tick();
    budget_.spend_variables(1);
    return formula_.add_helper();
  }
  void add(std::initializer_list<Literal> literals) { write(literals); }
  /// The clause of all the literals in both lists.
  void add(std::span<const Literal> some, std::span<const Literal> more) {
    if (some.empty()) {
      write(more);
      return;
    }
    joined_.assign(some.begin(), some.end());
    joined_.insert(joined_.end(), more.begin(), more.end());
    write(joined_);
  }
  void add(std::span<const Literal> some, std::initializer_list<Literal> more) {
    add(some, std::span(more));
  }
  void end_constraint() {
    budget_.check(formula_.constraints(), 1, "constraints");
    formula_.end_constraint();
  }

  /// The clauses between these two calls go to the background.
  void begin_definition() { is_defining_ = true; }
  void end_definition(Definition definition) {
    formula_.end_definition(definition);
    is_defining_ = false;
  }
  bool is_defining() const { return is_defining_; }

 private:
  void write(std::span<const Literal> clause) {
    budget_.check(formula_.clauses(), 1, "clauses");
    if (is_defining_) {
      formula_.add_defining_clause(clause);
    } else {
      formula_.add_clause(clause);
    }
  }

  Formula& formula_;
  SizeBudget& budget_;
  bool is_defining_ = false;
  std::vector<Literal> joined_;
};

}  // namespace tsat::runtime
