#include "runtime/goals/linear_model.hpp"

#include <cfloat>
#include <cmath>

#include "runtime/questions/checker.hpp"

namespace tsat::runtime {
namespace {

std::pair<std::int64_t, std::int64_t> bounds_of(const Column& column, const Domains& domains,
                                                const PartialAssignment& fixed) {
  const auto is_true = [&](Literal literal) { return fixed.is_true(literal); };
  const auto may_hold = [&](Literal literal) { return !fixed.is_true(~literal); };
  switch (column.kind) {
    case Column::Kind::bit:
      return {is_true(Literal(column.variable)), may_hold(Literal(column.variable))};
    case Column::Kind::any:
      return {std::ranges::any_of(column.members, is_true),
              std::ranges::any_of(column.members, may_hold)};
    case Column::Kind::integer: break;
  }
  const Definition& ladder = *domains.ladder_of(column.variable);
  std::size_t low = 0;
  std::size_t high = ladder.numbers->size() - 1;
  while (low < high && is_true(ladder.bit(low))) ++low;
  while (low < high && !may_hold(ladder.bit(high - 1))) --high;
  return {ladder.numbers->number(low), ladder.numbers->number(high)};
}

// The two sides of an equation come one after the other.
bool mirrors_last_row(const IntegerProgram& program) {
  if (program.starts.size() < 2) return false;
  const auto begin = static_cast<std::size_t>(program.starts[program.starts.size() - 2]);
  const auto end = static_cast<std::size_t>(program.starts.back());
  if (program.columns.size() - end != end - begin) return false;
  for (std::size_t i = begin; i < end; ++i) {
    if (program.columns[i] != program.columns[i - begin + end] ||
        program.elements[i] != -program.elements[i - begin + end])
      return false;
  }
  return true;
}

class LinearSearch final : public Strategy {
 public:
  LinearSearch(const Problem& problem, PartialAssignment fixed)
      : model_(problem), fixed_(std::move(fixed)) {}

  // Cbc cannot go on with a tree where it stopped, so each turn is longer than the last.
  Int128 take_turn(Referee& referee, Effort& effort) override {
    const Int128 bound = model_.prove(fixed_, referee, effort);
    if (model_.has_branched()) least_turn_ = 3 * effort.allowed();
    if (!model_.is_usable() || model_.is_exhausted()) least_turn_ = SIZE_MAX;
    return bound;
  }

  std::size_t least_turn() const override { return least_turn_; }

 private:
  LinearModel model_;
  PartialAssignment fixed_;
  std::size_t least_turn_ = 40'000;
};

}  // namespace

// Each column is counted from its least, which keeps the numbers small.
void LinearModel::add_columns(const PartialAssignment& fixed, Reduction& reduction) const {
  IntegerProgram& program = reduction.program;
  for (const Column& column : relaxation_->columns) {
    const auto [least, greatest] = bounds_of(column, relaxation_->domains, fixed);
    reduction.least.push_back(least);
    reduction.places.push_back(least == greatest ? -1 : static_cast<int>(program.upper.size()));
    if (least == greatest) continue;
    program.upper.push_back(static_cast<double>(Int128{greatest} - least));
    program.priorities.push_back(column.kind == Column::Kind::any ? 1
                                                                  : 2);  // one settles several bits
  }
}

void LinearModel::add_costs(std::span<const Objective::Term> terms, Reduction& reduction) const {
  IntegerProgram& program = reduction.program;
  std::vector<Int128> weights(program.upper.size(), 0);
  reduction.constant = problem_.objective.constant;
  for (const auto& [weight, literal, numbers] : terms) {
    const std::size_t column =
        index(numbers != nullptr
                  ? relaxation_->integers[index(relaxation_->domains.owner(literal.variable()))]
                  : relaxation_->bits[index(literal.variable())]);
    const Int128 signed_weight = literal.negative() ? -weight : weight;
    reduction.constant +=
        (literal.negative() ? weight : 0) + signed_weight * reduction.least[column];
    if (const int place = reduction.places[column]; place >= 0)
      weights[static_cast<std::size_t>(place)] += signed_weight;
  }
  for (const Int128 weight : weights)
    reduction.unit = greatest_common_divisor(reduction.unit, magnitude(weight));
  reduction.unit = std::max<Int128>(reduction.unit, 1);
  for (std::size_t c = 0; c < weights.size(); ++c) {
    const Int128 units = weights[c] / reduction.unit;
    const double cost = program.costs.emplace_back(static_cast<double>(units));
    reduction.largest = std::max(reduction.largest, std::abs(cost) * program.upper[c]);
  }
}

void LinearModel::add_row(RowId id, Reduction& reduction) const {
  IntegerProgram& program = reduction.program;
  Int128 at_least = relaxation_->row(id).at_least;
  double least = 0;
  double largest = 0;
  for (const Entry& entry : relaxation_->entries_of(id)) {
    at_least -= Int128{entry.coefficient} * reduction.least[index(entry.column)];
    const int place = reduction.places[index(entry.column)];
    if (place < 0) continue;
    program.columns.push_back(place);
    const double reach = program.elements.emplace_back(static_cast<double>(entry.coefficient)) *
                         program.upper[static_cast<std::size_t>(place)];
    least += std::min(reach, 0.0);
    largest = std::max(largest, std::abs(reach));
  }
  const auto bound = static_cast<double>(at_least);
  if (least < bound) reduction.largest = std::max(reduction.largest, largest);
  if (least < bound && !mirrors_last_row(program)) {
    program.row_lower.push_back(bound);
    program.row_upper.push_back(DBL_MAX);
    program.starts.push_back(static_cast<int>(program.columns.size()));
    return;
  }
  if (least < bound) program.row_upper.back() = std::min(program.row_upper.back(), -bound);
  program.columns.resize(static_cast<std::size_t>(program.starts.back()));
  program.elements.resize(program.columns.size());
}

LinearModel::Reduction LinearModel::reduce(const PartialAssignment& fixed,
                                           std::span<const Objective::Term> terms, Effort& effort) {
  if (!relaxation_) {
    std::vector<Quantity> wanted;
    wanted.reserve(problem_.objective.terms.size());
    for (const Objective::Term& term : problem_.objective.terms) wanted.push_back(term.quantity());
    relaxation_.emplace(linearise(problem_.formula, wanted, verbatim_, effort.control()));
    effort.spend(problem_.formula.literals() / 100 + relaxation_->entries.size() / 10);
  }
  Reduction reduction;
  add_columns(fixed, reduction);
  add_costs(terms, reduction);
  for (std::size_t r = 0; r < relaxation_->rows.size(); ++r) add_row(id_at<RowId>(r), reduction);
  effort.spend(relaxation_->entries.size() / 100);
  return reduction;
}

Proposal LinearModel::solve(const Reduction& reduction, Int128 most, Basis* basis, Effort& effort) {
  constexpr double past_all_precision = 1e15;
  is_usable_ = is_usable_ && reduction.largest < past_all_precision;
  if (!is_usable_ || reduction.program.upper.empty()) return {};
  const Int128 cutoff = floor_divide(most - reduction.constant, reduction.unit);
  return branch_and_cut(reduction.program, static_cast<double>(cutoff), basis, effort);
}

std::optional<Assignment> LinearModel::values_of(const Proposal& proposal,
                                                 const Reduction& reduction,
                                                 const PartialAssignment& fixed) const {
  if (!proposal.point) return std::nullopt;
  std::vector<double> point(reduction.least.begin(), reduction.least.end());
  for (std::size_t c = 0; c < point.size(); ++c) {
    if (const int place = reduction.places[c]; place >= 0)
      point[c] += (*proposal.point)[static_cast<std::size_t>(place)];
  }
  Assignment values = relaxation_->rounded(point);
  fixed.for_each([&](Literal literal) { values.make_true(literal); });
  return values;
}

bool LinearModel::submit(const Assignment& values, Referee& referee, Effort& effort) {
  effort.spend(problem_.formula.literals() / 50);
  if (referee.offer(values)) return true;
  take_in_what_breaks(values, effort);
  return false;
}

void LinearModel::take_in_what_breaks(const Assignment& values, Effort& effort) {
  constexpr std::size_t most_clauses = 300;
  const Formula& formula = problem_.formula;
  const Constraints broken = Checker(formula).broken_by(values, effort.control());
  effort.spend(formula.literals() / 20);
  is_usable_ = !broken.empty();
  for (const ConstraintId id : broken) {
    is_usable_ = is_usable_ && formula.clauses(id) <= most_clauses && !verbatim_.contains(id);
    verbatim_.insert(id);
  }
  relaxation_.reset();
  basis_ = {};
}

Int128 LinearModel::prove(const PartialAssignment& fixed, Referee& referee, Effort& effort) {
  Int128 known = Strategy::no_bound;
  do {
    const Reduction reduction = reduce(fixed, problem_.objective.terms, effort);
    const Int128 best = referee.standing.cost;
    const Proposal proposal = solve(reduction, best - 1, &basis_, effort);
    if (const auto values = values_of(proposal, reduction, fixed)) submit(*values, referee, effort);
    const auto bound = proposal.bound;
    is_exhausted_ = relaxation_ && !effort.is_over();
    if (!bound || reduction.largest > largest_trusted) continue;
    constexpr double rounding_error = 0.01;
    const double units = std::clamp(std::ceil(*bound - rounding_error), -1e18, 1e18);
    known = std::max(
        known, std::min(best, reduction.constant + reduction.unit * static_cast<Int128>(units)));
  } while (!relaxation_ && is_usable_ && !effort.is_over());
  return known;
}

std::optional<Assignment> LinearModel::explore(const PartialAssignment& fixed,
                                               std::span<const Objective::Term> terms,
                                               const Assignment& current, Effort& effort) {
  const Reduction reduction = reduce(fixed, terms, effort);
  const Int128 cost = Costs(problem_.objective.constant, terms).of(current);
  return values_of(solve(reduction, cost, nullptr, effort), reduction, fixed);
}

std::unique_ptr<Strategy> search_linearly(const Problem& problem, PartialAssignment fixed) {
  return std::make_unique<LinearSearch>(problem, std::move(fixed));
}

}  // namespace tsat::runtime
