#include "runtime/linear/sum.hpp"

#include <map>

namespace tsat::runtime {
namespace {

class SumWriter {
 public:
  SumWriter(const Relaxation& relaxation, const Certificate& certificate)
      : relaxation_(relaxation), certificate_(certificate) {
    // What is counted decides how a column reads, and a fact only if nothing else does.
    for (const Source source : {Source::count, Source::logic, Source::clause, Source::fact}) {
      for (const Reading reading : {Reading::complement, Reading::plain})
        take_readings(source, reading);
    }
  }

  std::optional<Sum> write(std::int64_t unit) && {
    for (const auto& [id, times] : certificate_.rows) {
      const Row& row = relaxation_.row(id);
      const auto exclusions = relaxation_.exclusions_of(id);
      const std::int64_t stretch = row.source == Source::count && row.unit == unit ? unit : 1;
      add({row.source,
           row.by,
           narrow(Int128{times} * (unit / stretch)),
           {},
           row.at_least,
           {exclusions.begin(), exclusions.end()},
           row.unit / stretch},
          relaxation_.entries_of(id), stretch);
    }
    for (const auto& [id, total] : certificate_.left_over) {
      const Column& column = relaxation_.column(id);
      add({Source::range,
           background,
           narrow(magnitude(total) * unit),
           {},
           narrow(total > 0 ? -Int128{column.greatest} : column.least)},
          std::array{Entry{total > 0 ? -1 : 1, id, Reading::either}}, 1);
    }
    sum_.short_by = narrow(Int128{certificate_.short_by} * unit);
    return fits_ ? std::optional(std::move(sum_)) : std::nullopt;
  }

 private:
  void take_readings(Source source, Reading reading) {
    for (const auto& [row, times] : certificate_.rows) {
      if (relaxation_.row(row).source != source) continue;
      for (const Entry& entry : relaxation_.entries_of(row)) {
        if (entry.reading == reading) readings_.emplace(entry.column, reading);
      }
    }
  }

  std::int64_t narrow(Int128 number) {
    fits_ = fits_ && fits_64_bits(number);
    return static_cast<std::int64_t>(number);
  }

  void add(Sum::Part part, std::span<const Entry> entries, Int128 stretch) {
    Int128 at_least = part.at_least;
    for (const Entry& entry : entries) {
      const auto reading = readings_.find(entry.column);
      const bool is_complement =
          reading != readings_.end() && reading->second == Reading::complement;
      if (is_complement) at_least -= entry.coefficient;
      part.terms.emplace_back(
          term_for(entry.column, is_complement),
          narrow(stretch * (is_complement ? -entry.coefficient : entry.coefficient)));
    }
    part.at_least = narrow(stretch * narrow(at_least));
    amounts_ = narrow(amounts_ + magnitude(Int128{part.times} * part.at_least));
    sum_.parts.push_back(std::move(part));
  }

  Sum::TermId term_for(ColumnId id, bool is_complement) {
    const auto [place, is_new] = terms_.try_emplace(id, id_at<Sum::TermId>(sum_.terms.size()));
    if (!is_new) return place->second;
    const Column& column = relaxation_.column(id);
    Sum::Term term{is_complement ? Quantity::Kind::all : Quantity::Kind::any, column.members};
    if (column.kind != Column::Kind::any) term.literals = {Literal(column.variable)};
    if (column.kind == Column::Kind::integer) term.kind = Quantity::Kind::integer;
    for (Literal& literal : term.literals) literal = is_complement ? ~literal : literal;
    sum_.terms.push_back(std::move(term));
    return place->second;
  }

  const Relaxation& relaxation_;
  const Certificate& certificate_;
  std::map<ColumnId, Reading> readings_;
  std::map<ColumnId, Sum::TermId> terms_;
  Sum sum_;
  std::int64_t amounts_ = 0;  // needed and possible together
  bool fits_ = true;
};

// Hours, if every count in the sum is of hours or has to be converted anyway. Otherwise 1.
std::int64_t common_unit(const Relaxation& relaxation, const Certificate& certificate) {
  std::optional<std::int64_t> unit;
  for (const auto& [id, times] : certificate.rows) {
    const Row& row = relaxation.row(id);
    if (row.source != Source::count || (row.unit == 1 && times > 1)) continue;
    if (unit.value_or(row.unit) != row.unit) return 1;
    unit = row.unit;
  }
  return unit.value_or(1);
}

}  // namespace

void Sum::suppose(ConstraintId denial) {
  for (Part& part : parts) {
    if (part.by == denial) part.by = supposition;
    for (Exclusion& pair : part.exclusions) {
      if (pair.by == denial) pair.by = supposition;
    }
  }
}

std::optional<Sum> sum_of(const Relaxation& relaxation, const Certificate& certificate) {
  return SumWriter(relaxation, certificate).write(common_unit(relaxation, certificate));
}

}  // namespace tsat::runtime
