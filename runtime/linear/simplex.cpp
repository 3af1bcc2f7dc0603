// The only file that knows COIN-OR's Clp.

#include "runtime/linear/simplex.hpp"

#include <cmath>
#include <coin/ClpEventHandler.hpp>
#include <coin/ClpSimplex.hpp>
#include <random>

namespace tsat::runtime {
namespace {

// It looks only at the flag, since nothing may be thrown through Clp.
class StopWatcher final : public ClpEventHandler {
 public:
  explicit StopWatcher(const Control& control) : control_(control) {}

  ClpEventHandler* clone() const override { return new StopWatcher(*this); }
  int event(Event which) override {
    constexpr int stop = 0;
    constexpr int carry_on = -1;
    return which == endOfIteration && control_.stop != nullptr && *control_.stop ? stop : carry_on;
  }

 private:
  const Control& control_;
};

}  // namespace

Simplex::Simplex(const Relaxation& relaxation, Control& control)
    : relaxation_(relaxation), control_(control), clp_(std::make_unique<ClpSimplex>()) {
  clp_->setLogLevel(-1);
  clp_->scaling(0);
  const StopWatcher watcher(control);
  clp_->passInEventHandler(&watcher);
  // Clp needs a matrix even if no row is ever added.
  const std::vector<CoinBigIndex> starts(relaxation.columns.size() + 1, 0);
  clp_->loadProblem(static_cast<int>(relaxation.columns.size()), 0, starts.data(), nullptr, nullptr,
                    nullptr, nullptr, nullptr, nullptr, nullptr);
  // With no costs every pivot would be degenerate.
  std::minstd_rand random;  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same on every run
  for (std::size_t c = 0; c < relaxation.columns.size(); ++c) {
    const Column& column = relaxation.columns[c];
    const double cost = 1 + static_cast<double>(random()) / std::minstd_rand::max();
    clp_->setObjectiveCoefficient(static_cast<int>(c), column.is_usually_true ? -cost / 100 : cost);
  }
}

Simplex::~Simplex() = default;

double Simplex::scaled_bound(std::size_t place) const {
  return static_cast<double>(relaxation_.row(rows_[place]).at_least) * scales_[place];
}

void Simplex::add_rows(std::span<const RowId> ids) {
  std::vector<double> lower;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> elements;
  for (const RowId id : ids) {
    double largest = 1;
    for (const Entry& entry : relaxation_.entries_of(id))
      largest = std::max(largest, std::abs(static_cast<double>(entry.coefficient)));
    rows_.push_back(id);
    scales_.push_back(std::ldexp(1.0, -std::ilogb(largest)));
    for (const Entry& entry : relaxation_.entries_of(id)) {
      columns.push_back(static_cast<int>(index(entry.column)));
      elements.push_back(static_cast<double>(entry.coefficient) * scales_.back());
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
    lower.push_back(scaled_bound(rows_.size() - 1));
  }
  const std::vector<double> upper(ids.size(), COIN_DBL_MAX);
  clp_->addRows(static_cast<int>(ids.size()), lower.data(), upper.data(), starts.data(),
                columns.data(), elements.data());
}

// A row that is off keeps a finite bound, which it can never pass, so the basis stays dual
// feasible.
void Simplex::switch_row(std::size_t place, bool on) {
  double least = -1;
  for (const auto& [coefficient, id, reading] : relaxation_.entries_of(rows_[place])) {
    const Column& column = relaxation_.column(id);
    least += static_cast<double>(coefficient) * scales_[place] *
             static_cast<double>(coefficient > 0 ? column.least : column.greatest);
  }
  clp_->setRowLower(static_cast<int>(place), on ? scaled_bound(place) : least);
}

void Simplex::set_bounds(ColumnId column, Bounds bounds) {
  const auto clamped = [](std::int64_t number) {
    return static_cast<double>(std::clamp(number, -Column::largest, Column::largest));
  };
  clp_->setColumnBounds(static_cast<int>(index(column)), clamped(bounds.least),
                        clamped(bounds.greatest));
}

Simplex::Outcome Simplex::solve(std::size_t& budget) {
  constexpr int optimal = 0;
  constexpr int primal_infeasible = 1;
  constexpr int out_of_iterations = 3;
  constexpr int ray_from_any_algorithm = 32 | 2097152;
  clp_->setSpecialOptions(clp_->specialOptions() | ray_from_any_algorithm);
  const std::size_t size = rows_.size() + relaxation_.columns.size();
  const std::size_t work_per_pivot = 500 + size / 2;
  // Each slice is whole whatever the budget, so the pivots do not depend on how that was dealt out.
  clp_->setMaximumIterations(
      static_cast<int>(std::max<std::size_t>(200, 20'000'000 / work_per_pivot)));
  do {
    if (budget == 0) return Outcome::unfinished;
    clp_->dual();
    control_.check();
    budget -= std::min(budget,
                       (static_cast<std::size_t>(clp_->numberIterations()) + 20) * work_per_pivot);
  } while (clp_->status() == out_of_iterations);
  if (clp_->status() == optimal) return Outcome::feasible;
  if (clp_->status() != primal_infeasible) budget = 0;
  return clp_->status() == primal_infeasible ? Outcome::infeasible : Outcome::unfinished;
}

std::span<const double> Simplex::point() const {
  return {clp_->primalColumnSolution(), relaxation_.columns.size()};
}

std::vector<double> Simplex::multipliers() const {
  const std::unique_ptr<double[]> ray(clp_->infeasibilityRay());
  std::vector<double> times(rows_.size(), 0);
  // The ray's sign depends on which of Clp's algorithms ended the solve.
  for (std::size_t place = 0; ray && place < times.size(); ++place)
    times[place] = std::abs(ray[place]) < 1e-11 ? 0 : std::abs(ray[place]) * scales_[place];
  return times;
}

}  // namespace tsat::runtime
