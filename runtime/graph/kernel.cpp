#include "runtime/graph/kernel.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

#include "runtime/graph/sweep.hpp"
#include "runtime/parallel.hpp"

namespace tsat::runtime {

Kernel::Kernel(const Formula& formula, const Control& control)
    : variables_(formula.variables()), pairs_(formula.pairs(storage_)), settled_(variables_) {
  Census census(pairs_, variables_, control);
  std::size_t live = census.count(Census::Kind::live);
  const auto recount = [&] {
    control.check();
    census = Census(pairs_, variables_, control);
    live = census.count(Census::Kind::live);
  };

  // Each pass runs only if it has enough to remove. A round also scans the whole census, which a
  // few remaining clauses do not repay.
  const auto peel = [&] {
    while (live > variables_ / 64 && census.count(Census::Kind::pure) > live / 8) {
      drop_pure_clauses(census, control);
      recount();
    }
  };
  peel();
  if (live > variables_ / 128 && pairs_.size() > 5 * live / 2 && drop_swept_clauses(control)) {
    recount();
    peel();
  }
  if (live > variables_ / 64 && census.count(Census::Kind::link) > live / 4) {
    storage_ = chains_.emplace(census, variables_).contract(pairs_);
    pairs_ = storage_;
    recount();
  }
  if (live < variables_ / 2) renumber(census);
}

std::span<Pair> Kernel::writable_pairs() {
  storage_.resize(pairs_.size());
  return storage_;
}

// A literal whose negation never occurs can be made true, and its clauses lie on no cycle.
void Kernel::drop_pure_clauses(const Census& census, const Control& control) {
  census.collect(Census::Kind::only_positive, settled_.true_variables());
  IdSet<Variable> pure(variables_);  // a quarter of the census, so that it stays nearer
  census.collect(Census::Kind::pure, pure);
  const std::span<Pair> room = writable_pairs();
  const std::size_t parts = threads_for(pairs_.size(), control);
  std::vector<std::span<Pair>> kept(parts);
  run_in_parallel(parts, parts, [&](std::size_t part) {
    const std::span<Pair> out = share_of(room, part, parts);
    std::size_t count = 0;
    for (const Pair pair : share_of(pairs_, part, parts)) {
      out[count] = pair;
      count += static_cast<std::size_t>(!pure.contains(pair.first.variable())) &
               static_cast<std::size_t>(!pure.contains(pair.second.variable()));
    }
    kept[part] = out.first(count);
  });
  auto end = kept.front().end();
  for (const auto part : std::span(kept).subspan(1)) {
    end = end == part.begin() ? part.end() : std::copy(part.begin(), part.end(), end);
  }
  pairs_ = {room.begin(), end};
}

// If a guess's consequences do not clash, no variable among them is in a contradictory SCC.
bool Kernel::drop_swept_clauses(const Control& control) {
  for (const Literal guess : {pairs_.front().first, ~pairs_.front().first}) {
    Sweep sweep(pairs_, variables_, guess);
    const Sweep::Outcome outcome = sweep.run(control);
    if (outcome == Sweep::Outcome::too_slow) return false;
    if (outcome == Sweep::Outcome::clash) continue;
    sweep.add_values_to(settled_);
    storage_ = std::move(sweep).untouched_pairs();
    pairs_ = storage_;
    return true;
  }
  is_refuted_ = true;
  return false;
}

void Kernel::renumber(const Census& census) {
  IdSet<Variable> live(variables_);
  census.collect(Census::Kind::live, live);
  live.for_each([&](Variable variable) { originals_.push_back(variable); });

  const auto words = live.words();
  Buffer<std::uint32_t> live_before(words.size() + 1, 0);
  for (std::size_t w = 0; w < words.size(); ++w) {
    live_before[w + 1] = live_before[w] + static_cast<std::uint32_t>(std::popcount(words[w]));
  }
  const auto rank = [&](Literal literal) {
    assert(live.contains(literal.variable()));
    const std::uint32_t v = index(literal.variable());
    const std::uint64_t lower = words[v / 64] & ((std::uint64_t{1} << (v % 64)) - 1);
    return literal.on(
        Variable{live_before[v / 64] + static_cast<std::uint32_t>(std::popcount(lower))});
  };
  const std::span<Pair> out = writable_pairs();
  std::ranges::transform(pairs_, out.begin(),
                         [&](Pair pair) { return Pair{rank(pair.first), rank(pair.second)}; });
  pairs_ = out;
  renumbered_ = true;
}

Assignment Kernel::extend(const Assignment& solution) const {
  assert(!is_refuted_);
  Assignment whole = settled_;
  solution.true_variables().for_each(
      [&](Variable variable) { whole.make_true(Literal(original(variable))); });
  if (chains_) {
    // `v | a` needs v only if a is false, and then `a | b` has made b true.
    chains_->unwind([&](Variable link, Literal a, Literal /*b*/) {
      whole.make_true(Literal(link, whole.holds(a)));
    });
  }
  return whole;
}

}  // namespace tsat::runtime
