#include "runtime/linear/linear_engine.hpp"

#include <cmath>

namespace tsat::runtime {
namespace {

constexpr std::uint32_t not_loaded = UINT32_MAX;
constexpr double tolerance = 1e-6;

// Clauses wait longest, so that a sum cites few kinds of rule.
int stage_of(Source source) { return source <= Source::fact ? 0 : source < Source::clause ? 1 : 2; }

}  // namespace

LinearEngine::LinearEngine(const Formula& formula, Control& control)
    : formula_(formula),
      relaxation_(relax(formula, control)),
      simplex_(relaxation_, control),
      rows_of_(formula.constraints(),
               [&](auto add) {
                 for (std::size_t r = 0; r < relaxation_.rows.size(); ++r)
                   relaxation_.for_each_owner(
                       id_at<RowId>(r), [&](ConstraintId id) { add(index(id), id_at<RowId>(r)); });
               }),
      bounds_of_(relaxation_.columns.size(),
                 [&](auto add) {
                   for (std::size_t r = 0; r < relaxation_.rows.size(); ++r) {
                     if (is_bound(id_at<RowId>(r)))
                       add(index(relaxation_.entries_of(id_at<RowId>(r)).front().column),
                           id_at<RowId>(r));
                   }
                 }),
      off_(formula.constraints()),
      owners_off_(relaxation_.rows.size(), 0),
      places_(relaxation_.rows.size(), not_loaded),
      bounds_(relaxation_.columns.size()) {
  for (std::size_t c = 0; c < bounds_.size(); ++c) update_bounds(id_at<ColumnId>(c));
}

// A row that would leave the column no value stays a row, and is loaded once the point breaks it.
void LinearEngine::update_bounds(ColumnId column) {
  Bounds bounds{relaxation_.column(column).least, relaxation_.column(column).greatest};
  if (const auto value = assumed_.find(column); value != assumed_.end()) bounds = value->second;
  for (const RowId row : bounds_of_[index(column)]) {
    const bool is_upper = relaxation_.entries_of(row).front().coefficient < 0;
    const std::int64_t bound =
        is_upper ? -relaxation_.row(row).at_least : relaxation_.row(row).at_least;
    if (is_on(row) && bounds.least <= bound && bound <= bounds.greatest)
      (is_upper ? bounds.greatest : bounds.least) = bound;
  }
  simplex_.set_bounds(column, bounds_[index(column)] = bounds);
}

RowId LinearEngine::row_behind(ColumnId column, bool is_upper) const {
  const Bounds bounds = bounds_[index(column)];
  for (const RowId row : bounds_of_[index(column)]) {
    if (is_on(row) && (relaxation_.entries_of(row).front().coefficient < 0) == is_upper &&
        relaxation_.row(row).at_least == (is_upper ? -Int128{bounds.greatest} : bounds.least))
      return row;
  }
  return none<RowId>;
}

void LinearEngine::enable(ConstraintId id, bool on) {
  if (off_.contains(id) != on) return;
  off_.set(id, !on);
  for (const RowId row : rows_of_[index(id)]) {
    std::uint32_t& off = owners_off_[index(row)];
    const bool has_switched = on ? --off == 0 : off++ == 0;
    if (has_switched && places_[index(row)] != not_loaded)
      simplex_.switch_row(places_[index(row)], on);
    if (has_switched && is_bound(row)) update_bounds(relaxation_.entries_of(row).front().column);
  }
}

void LinearEngine::assume(std::span<const Literal> literals) {
  for (const auto& [column, value] : std::exchange(assumed_, {})) update_bounds(column);
  for (const Literal literal : literals) {
    if (formula_.is_helper(literal)) continue;
    if (const Definition* const ladder = relaxation_.domains.ladder_of(literal.variable())) {
      assume_bound(*ladder, literal);
    } else {
      assume_bit(literal);
    }
  }
}

// Assumptions that contradict each other are for the search to find.
void LinearEngine::narrow(ColumnId column, Bounds bounds) {
  if (column == none<ColumnId>) return;
  const Column& whole = relaxation_.column(column);
  Bounds& known = assumed_.try_emplace(column, Bounds{whole.least, whole.greatest}).first->second;
  bounds = {std::max(bounds.least, known.least), std::min(bounds.greatest, known.greatest)};
  if (bounds.least <= bounds.greatest) known = bounds;
  update_bounds(column);
}

void LinearEngine::assume_bit(Literal literal) {
  const std::int64_t value = literal.negative() ? 0 : 1;
  narrow(relaxation_.bits[index(literal.variable())], {value, value});
}

// The bound may have no column, but what it implies may.
void LinearEngine::assume_bound(const Definition& ladder, Literal bound) {
  if (ladder.numbers->size() == 1) return;
  const DefinitionId id = relaxation_.domains.owner(bound.variable());
  const std::size_t cut = index(bound.variable()) - index(ladder.first) + 1;
  const bool is_upper = bound.negative();
  narrow(relaxation_.integers[index(id)], is_upper
                                              ? Bounds{INT64_MIN, ladder.numbers->number(cut - 1)}
                                              : Bounds{ladder.numbers->number(cut), INT64_MAX});
  for (std::size_t offset = is_upper ? cut - 1 : 0; offset < (is_upper ? ladder.count : cut);
       ++offset)
    assume_bit(bound.on(ladder.bit(offset).variable()));
  for (const auto [position, bit] : relaxation_.domains.equalities(id)) {
    if ((position >= cut) == is_upper) assume_bit(~Literal(bit));
  }
}

void LinearEngine::load(std::span<const RowId> ids) {
  auto place = static_cast<std::uint32_t>(simplex_.rows().size());
  for (const RowId id : ids) places_[index(id)] = place++;
  simplex_.add_rows(ids);
}

LinearEngine::Outcome LinearEngine::solve(std::size_t& budget) {
  if (relaxation_.entries.empty()) return Outcome::open;
  if (simplex_.rows().empty()) load(first_rows());
  while (true) {
    switch (simplex_.solve(budget)) {
      case Simplex::Outcome::unfinished: return Outcome::unfinished;
      case Simplex::Outcome::infeasible:
        return find_certificate() ? Outcome::refuted : Outcome::open;
      case Simplex::Outcome::feasible: break;
    }
    const std::vector<RowId> broken = broken_rows();
    budget -= std::min(budget, relaxation_.entries.size());
    if (broken.empty()) return Outcome::open;
    load(broken);
  }
}

// Links that come a few at a time cost a solve for each few, so they come at once unless they are
// most of the relaxation.
std::vector<RowId> LinearEngine::first_rows() const {
  const auto links =
      static_cast<std::size_t>(std::ranges::count(relaxation_.rows, Source::logic, &Row::source));
  const Source last =
      links < 1000 + relaxation_.columns.size() / 2 ? Source::logic : Source::one_value;
  std::vector<RowId> first;
  for (std::size_t r = 0; r < relaxation_.rows.size(); ++r) {
    const auto row = id_at<RowId>(r);
    if (is_on(row) && !is_bound(row) && relaxation_.row(row).source <= last) first.push_back(row);
  }
  return first;
}

// Those of the earliest stage that has any.
std::vector<RowId> LinearEngine::broken_rows() const {
  std::vector<RowId> broken;
  int earliest = stage_of(Source::clause);
  const auto point = simplex_.point();
  for (std::size_t r = 0; r < relaxation_.rows.size(); ++r) {
    const Row& row = relaxation_.rows[r];
    if (places_[r] != not_loaded || owners_off_[r] != 0 || stage_of(row.source) > earliest)
      continue;
    double total = 0;
    for (const Entry& entry : relaxation_.entries_of(id_at<RowId>(r)))
      total += static_cast<double>(entry.coefficient) * point[index(entry.column)];
    if (total >= static_cast<double>(row.at_least) - tolerance) continue;
    if (std::exchange(earliest, stage_of(row.source)) > stage_of(row.source)) broken.clear();
    broken.push_back(id_at<RowId>(r));
  }
  return broken;
}

bool LinearEngine::find_certificate() {
  const std::vector<double> multipliers = simplex_.multipliers();
  std::vector<std::pair<RowId, double>> proposal;
  for (std::size_t place = 0; place < multipliers.size(); ++place) {
    if (multipliers[place] > 0 && is_on(simplex_.rows()[place]))
      proposal.emplace_back(simplex_.rows()[place], multipliers[place]);
  }
  std::ranges::sort(proposal);
  auto found = certify(relaxation_, bounds_, proposal);
  if (!found) return false;
  certificate_ = std::move(*found);
  for (const auto& [column, total] : std::exchange(certificate_.left_over, {})) {
    if (const RowId row = row_behind(column, total > 0); row != none<RowId>) {
      certificate_.rows.emplace_back(row, std::abs(total));
    } else {
      certificate_.left_over.emplace_back(column, total);
    }
  }
  std::ranges::sort(certificate_.rows);
  return true;
}

Constraints LinearEngine::blamed() const {
  IdSet<ConstraintId> cited(formula_.constraints());
  for (const auto& [row, times] : certificate_.rows)
    relaxation_.for_each_owner(row, [&](ConstraintId id) { cited.insert(id); });
  Constraints ids;
  cited.for_each([&](ConstraintId id) { ids.push_back(id); });
  return ids;
}

std::vector<Literal> LinearEngine::guess() const {
  std::vector<Literal> literals;
  if (relaxation_.entries.empty()) return literals;
  const Assignment point = rounded_point();
  for (std::size_t v = 0; v < formula_.user_variables(); ++v)
    literals.push_back(point.literal(id_at<Variable>(v)));
  return literals;
}

std::optional<Literal> LinearEngine::likeliest_fraction() const {
  std::optional<Literal> likeliest;
  double highest = tolerance;
  for (std::size_t c = 0; c < relaxation_.columns.size(); ++c) {
    const double value = simplex_.point()[c];
    if (relaxation_.columns[c].kind != Column::Kind::bit || value <= highest ||
        value > 1 - tolerance)
      continue;
    highest = value;
    likeliest = Literal(relaxation_.columns[c].variable);
  }
  return likeliest;
}

}  // namespace tsat::runtime
