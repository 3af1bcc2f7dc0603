#pragma once

#include <vector>

#include "runtime/control.hpp"
#include "runtime/linear/domains.hpp"

namespace tsat::runtime {

enum class ColumnId : std::uint32_t {};
enum class RowId : std::uint32_t {};

/// A quantity that the linear engine gives a value, which may be a fraction.
struct Column {
  enum class Kind : std::uint8_t { bit, any, integer };

  /// No row has an integer that can be larger, since floating point would lose its units.
  static constexpr std::int64_t largest = 1'000'000'000'000;

  Kind kind;
  Variable variable;  ///< the bit, or an integer's first
  std::int64_t least = 0;
  std::int64_t greatest = 1;
  std::vector<Literal> members{};  ///< of `any`, sorted
  bool is_usually_true = false;    ///< the first value of a choice
};

/// Whether a reader would rather hear of a column, or of one minus it.
enum class Reading : std::uint8_t { either, plain, complement };

struct Entry {
  std::int64_t coefficient;
  ColumnId column;
  Reading reading;
};

/// A clause `!first | !second`.
struct Exclusion {
  Literal first;
  Literal second;
  ConstraintId by;
};

/// Where an inequality comes from. The linear engine takes them up in this order.
enum class Source : std::uint8_t {
  count,   ///< a count or a sum in a constraint
  clique,  ///< literals that exclude each other in pairs
  fact,
  one_value,  ///< an integer or a choice has exactly one
  logic,      ///< what `any`, and the bounds of an integer, mean
  clause,
  range,  ///< a column's own bounds
};

/// Its entries add up to at least `at_least`, given its constraint and its exclusions.
struct Row {
  Source source;
  ConstraintId by = background;
  std::int64_t unit = 1;  ///< what its numbers were divided by
  std::int64_t at_least = 0;
  std::size_t entries_end = 0;
  std::size_t exclusions_end = 0;
};

/// Linear inequalities in whole numbers that every solution of a formula satisfies. They have no
/// helpers, so each can be shown to the user.
struct Relaxation {
  explicit Relaxation(const Formula& formula)
      : domains(formula),
        bits(formula.variables(), none<ColumnId>),
        integers(formula.definitions().size(), none<ColumnId>) {}

  const Row& row(RowId id) const { return rows[index(id)]; }
  const Column& column(ColumnId id) const { return columns[index(id)]; }
  std::span<const Entry> entries_of(RowId id) const {
    return std::span(entries)
        .first(row(id).entries_end)
        .subspan(index(id) == 0 ? 0 : rows[index(id) - 1].entries_end);
  }
  std::span<const Exclusion> exclusions_of(RowId id) const {
    return std::span(exclusions)
        .first(row(id).exclusions_end)
        .subspan(index(id) == 0 ? 0 : rows[index(id) - 1].exclusions_end);
  }
  /// Calls `visit` with each constraint that a row rests on, perhaps more than once.
  template <typename Visit>
  void for_each_owner(RowId id, Visit visit) const {
    if (row(id).by != background) visit(row(id).by);
    for (const Exclusion& exclusion : exclusions_of(id)) visit(exclusion.by);
  }

  /// Values near a point, which satisfy the background and perhaps all else.
  Assignment rounded(std::span<const double> point) const;

  Domains domains;
  Buffer<ColumnId> bits;      ///< by variable
  Buffer<ColumnId> integers;  ///< by definition
  std::vector<Column> columns;
  Buffer<Row> rows;
  Buffer<Entry> entries;
  Buffer<Exclusion> exclusions;
};

/// It has no rows if the formula counts nothing, since clauses alone refute no more than
/// propagation does.
Relaxation relax(const Formula& formula, Control& control);

/// One to solve in whole numbers, with a column for each of the `wanted` bits and integers. Its
/// whole points are mostly solutions. The `verbatim` constraints also give it their clauses just as
/// they are, helpers and all, so no whole point breaks those.
Relaxation linearise(const Formula& formula, std::span<const Quantity> wanted,
                     const IdSet<ConstraintId>& verbatim, Control& control);

}  // namespace tsat::runtime
