#pragma once

#include <map>

#include "runtime/linear/relaxation.hpp"

namespace tsat::runtime {

/// Adds rows to a relaxation, and the columns that they need.
class RowWriter {
 public:
  RowWriter(const Formula& formula, Relaxation& relaxation, Control& control)
      : formula_(formula), relaxation_(relaxation), control_(control) {}

  const Formula& formula() const { return formula_; }
  const Relaxation& relaxation() const { return relaxation_; }

  // With `as_written`, a reader should hear of the summand in this form.
  void add(Int128 weight, Literal literal, bool as_written = false);
  void add(Int128 weight, Quantity quantity, bool as_written = false);
  void add(Int128 weight, ColumnId column) {
    summands_.push_back({weight, column, Reading::either});
  }
  void add_constant(Int128 number) { constant_ += number; }
  void rest_on(const Exclusion& exclusion) { relaxation_.exclusions.push_back(exclusion); }
  /// What was added is at least 0. A row that says nothing, or whose numbers are too large, is
  /// dropped.
  void end(Row row);

  ColumnId column_of(Variable bit);
  ColumnId column_of_integer(Variable first_bit);

 private:
  struct Summand {
    Int128 weight;
    ColumnId column;
    Reading reading;
  };

  ColumnId make(Column column);
  void add(Int128 weight, ColumnId column, bool is_complement, bool as_written);
  void merge_summands();

  const Formula& formula_;
  Relaxation& relaxation_;
  Control& control_;
  std::map<std::vector<Literal>, ColumnId> disjunctions_;
  std::vector<Summand> summands_;
  Int128 constant_ = 0;
  std::vector<Literal> members_;
};

}  // namespace tsat::runtime
