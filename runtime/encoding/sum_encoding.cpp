#include "runtime/encoding/sum_encoding.hpp"

#include <bit>
#include <map>

#include "runtime/encoding/sorting_network.hpp"

namespace tsat::runtime {
namespace {

using Summands = std::span<const Staircase>;

Int128 top_of(const Staircase& summand) { return summand.back().height; }

// Each stair of one summand rules out the first of the other that no longer fits.
void encode_two(ClauseWriter& writer, std::span<const Literal> unless, const Staircase& a,
                const Staircase& b, Int128 bound) {
  std::size_t fitting = b.size();
  for (const auto& [height, literal] : a) {
    const std::size_t before = fitting;
    while (fitting > 0 && height + b[fitting - 1].height > bound) --fitting;
    if (fitting < before) writer.add(unless, {~literal, ~b[fitting].literal});
  }
}

/// A decision diagram, with a helper for each partial sum that matters. Propagation finds all that
/// follows, but the sums may be exponentially many.
class Diagram {
 public:
  Diagram(Summands summands, Int128 bound)
      : summands_(summands), bound_(bound), still_to_come_(summands.size(), 0) {
    for (std::size_t i = summands.size() - 1; i > 0; --i)
      still_to_come_[i - 1] = still_to_come_[i] + top_of(summands[i]);
  }

  bool fits_in(std::size_t clauses) const {
    return walk(
        [&](Layer& /*next*/, Literals& /*clause*/, Int128 /*sum*/) { return clauses-- > 0; });
  }

  void write(ClauseWriter& writer, std::span<const Literal> unless) const {
    walk([&](Layer& next, Literals& clause, Int128 sum) {
      if (sum > bound_) {
        writer.add(unless, clause);
        return true;
      }
      std::optional<Literal>& helper = next[sum];
      if (!helper) helper = writer.add_helper();
      writer.add(clause, {*helper});
      return true;
    });
  }

 private:
  /// What holds once the summands so far reach each sum. Nothing is needed for 0.
  using Layer = std::map<Int128, std::optional<Literal>>;

  // Calls `edge(next layer, the clause so far, sum)` for each way on, until that returns false.
  template <typename Edge>
  bool walk(Edge edge) const {
    Layer layer{{0, std::nullopt}};
    for (std::size_t i = 0; i < summands_.size(); ++i) {
      Layer next{{0, std::nullopt}};
      for (const auto& [sum, reached] : layer) {
        if (!leave(i, sum, reached, next, edge)) return false;
      }
      layer = std::move(next);
    }
    return true;
  }

  template <typename Edge>
  bool leave(std::size_t i, Int128 sum, std::optional<Literal> reached, Layer& next,
             Edge& edge) const {
    Literals clause;
    const auto go_to = [&](Int128 total) {
      if (total <= bound_) next[total];
      return edge(next, clause, total);
    };
    const Int128 harmless = bound_ - still_to_come_[i];
    if (reached) clause.push_back(~*reached);
    if (sum > 0 && sum > harmless && !go_to(sum)) return false;
    auto stair = std::ranges::partition_point(
        summands_[i], [&](const Stair& each) { return sum + each.height <= harmless; });
    for (; stair != summands_[i].end(); ++stair) {
      clause.push_back(~stair->literal);
      if (!go_to(sum + stair->height)) return false;
      clause.pop_back();
      if (sum + stair->height > bound_) break;
    }
    return true;
  }

  Summands summands_;
  Int128 bound_;
  std::vector<Int128> still_to_come_;  // the most that the summands after each can add
};

/// Bailleux, Boufkhad and Roussel's polynomial watchdog: it counts the ones in each binary column
/// of the rises, and carries every second one.
class Watchdog {
 public:
  explicit Watchdog(Summands summands) {
    for (const Staircase& summand : summands) add(summand);
  }

  std::size_t rough_size() const {
    std::size_t clauses = 0;
    for (const auto& column : columns_) {
      std::size_t ones = 0;
      for (const Literals& run : column) ones += run.size();
      clauses += ones * std::bit_width(ones) * (1 + std::bit_width(column.size())) / 2;
    }
    return clauses;
  }

  void write(ClauseWriter& writer, std::span<const Literal> unless, Int128 bound) const {
    // A tare makes the least sum that is too much a multiple of the top column's unit.
    const std::size_t top = columns_.size() - 1;
    const Int128 tare = -(bound + 1) & ((Int128{1} << top) - 1);
    SortingNetwork network(writer, SortingNetwork::Half::inputs_force_outputs);
    Literals ones;
    std::size_t too_many = 0;
    for (std::size_t c = 0; c <= top; ++c) {
      too_many = static_cast<std::size_t>(std::min<Int128>((bound + 1 + tare) >> c, UINT32_MAX));
      const bool had_tare = c > 0 && (tare >> (c - 1) & 1) != 0;
      const Literals carries = every_other(ones, had_tare ? 0 : 1, too_many);
      ones = network.merge(network.merge_all(columns_[c], too_many), carries, too_many);
    }
    writer.add(unless, {~ones.at(too_many - 1)});
  }

 private:
  void add(const Staircase& summand) {
    std::vector<Literals> runs;
    Int128 below = 0;
    for (const auto& [height, literal] : summand) {
      const Int128 rise = height - std::exchange(below, height);
      for (std::size_t c = 0; rise >> c != 0; ++c) {
        runs.resize(std::max(runs.size(), c + 1));
        if ((rise >> c & 1) != 0) runs[c].push_back(literal);
      }
    }
    columns_.resize(std::max(columns_.size(), runs.size()));
    for (std::size_t c = 0; c < runs.size(); ++c) {
      if (!runs[c].empty()) columns_[c].push_back(std::move(runs[c]));
    }
  }

  std::vector<std::vector<Literals>> columns_;  // each summand's literals in each, which are sorted
};

// Returns the bound, divided by what it divided the heights by.
Int128 reduce(std::span<Staircase> summands, Int128 bound) {
  Int128 divisor = 0;
  for (const Staircase& summand : summands) {
    for (const Stair& stair : summand) divisor = greatest_common_divisor(divisor, stair.height);
  }
  for (Staircase& summand : summands) {
    for (Stair& stair : summand) stair.height /= divisor;
  }
  return bound / divisor;
}

}  // namespace

Staircase staircase_of_integer(Int128 coefficient, Variable first, const Numbers& numbers,
                               Int128& bound) {
  const Int128 least = coefficient * (coefficient > 0 ? numbers.least() : numbers.greatest());
  bound -= least;
  Staircase stairs;
  stairs.reserve(numbers.size() - 1);
  for (std::size_t step = 1; step < numbers.size(); ++step) {
    const std::size_t position = coefficient > 0 ? step : numbers.size() - 1 - step;
    const std::size_t bit = index(first) + (coefficient > 0 ? position - 1 : position);
    stairs.push_back({coefficient * numbers.number(position) - least,
                      Literal(id_at<Variable>(bit), coefficient < 0)});
  }
  return stairs;
}

void encode_sum(ClauseWriter& writer, std::span<const Literal> unless,
                std::vector<Staircase> summands, Int128 bound) {
  if (bound < 0) {
    writer.add(unless, {});
    return;
  }
  Int128 most = 0;
  for (Staircase& summand : summands) {
    const auto too_high = std::ranges::partition_point(
        summand, [&](const Stair& stair) { return stair.height <= bound; });
    if (too_high != summand.end()) writer.add(unless, {~too_high->literal});
    summand.erase(too_high, summand.end());
    if (!summand.empty()) most += top_of(summand);
  }
  if (most <= bound) return;
  std::erase_if(summands, [](const Staircase& summand) { return summand.empty(); });
  if (summands.size() == 2) {
    encode_two(writer, unless, summands[0], summands[1], bound);
    return;
  }

  bound = reduce(summands, bound);
  const Watchdog watchdog(summands);
  std::ranges::stable_sort(summands, std::greater(), top_of);
  // The diagram propagates better, which is worth some more clauses.
  if (const Diagram diagram(summands, bound); diagram.fits_in(100 + 3 * watchdog.rough_size())) {
    diagram.write(writer, unless);
  } else {
    watchdog.write(writer, unless, bound);
  }
}

}  // namespace tsat::runtime
