#include "runtime/explain/refuter.hpp"

#include <utility>

#include "runtime/excerpt.hpp"

namespace tsat::runtime {
namespace {

// Where to start looking for a short conflict: in the smallest component, then all over.
std::vector<Literal> starting_points(const Excerpt& suspects,
                                     const Contradictions& contradictions) {
  constexpr std::size_t most = 128;
  const auto size_at = [&](Variable original) {
    const ContradictionId id = contradictions.of(original);
    return id == none<ContradictionId> ? SIZE_MAX : contradictions.members(id).size();
  };
  Buffer<Variable> inside;
  std::size_t smallest = SIZE_MAX;
  std::vector<Literal> points;
  for (std::size_t v = 0; v < suspects.variables.size(); ++v) {
    const std::size_t size = size_at(suspects.variables[v]);
    if (size == SIZE_MAX) continue;
    inside.push_back(id_at<Variable>(v));
    if (size >= smallest) continue;
    smallest = size;
    points = {Literal(inside.back())};
  }
  const std::size_t count = std::min(most, inside.size());
  for (std::size_t i = 0; i < count; ++i)
    points.emplace_back(inside[i * inside.size() / count], i % 2 == 1);
  return points;
}

}  // namespace

void Refuter::cite(const Deduction& deduction) {
  if (deduction.by == none<ConstraintId> || deduction.by == background ||
      cited_.contains(deduction.by))
    return;
  cited_.insert(deduction.by);
  core_.push_back(deduction.by);
}

std::optional<Constraints> Refuter::finish(bool consistent, TrailIndex start) {
  if (!consistent) propagator_.trace_clash([&](const Deduction& deduction) { cite(deduction); });
  propagator_.backtrack(start);
  for (const ConstraintId id : core_) cited_.erase(id);
  Constraints core = std::exchange(core_, {});
  if (consistent) return std::nullopt;
  return core;
}

std::optional<Constraints> Refuter::from_facts() { return finish(propagator_.assert_facts()); }

std::optional<Constraints> Refuter::against_facts(ConstraintId id) {
  const TrailIndex start = propagator_.now();
  return finish(propagator_.revisit(id), start);
}

std::optional<Constraints> Refuter::through(Literal literal) {
  if (propagator_.assume(literal)) return finish(true);
  const Literal culprit = propagator_.trace_to_culprit(
      TrailIndex{0}, [&](const Deduction& deduction) { cite(deduction); });
  propagator_.backtrack(TrailIndex{0});
  return finish(propagator_.assume(~culprit));
}

Constraints binary_core(const Formula& formula, const Contradictions& contradictions, Search search,
                        Control& control) {
  if (formula.first_false() != none<ConstraintId>) return {formula.first_false()};
  Excerpt suspects = Excerpter(formula).take(contradictions.suspects(formula));
  suspects.formula.drop_wide_clauses();
  control.check();
  Refuter refuter(suspects.formula);
  control.check();

  const std::size_t budget = search == Search::shortest ? 1'000'000 : 0;
  std::optional<Constraints> best = refuter.from_facts();
  for (const Literal start : starting_points(suspects, contradictions)) {
    if (best && refuter.propagator().work() > budget) break;
    control.check();
    auto core = refuter.through(start);
    if (core && (!best || core->size() < best->size())) best = std::move(core);
  }
  // With no user variable to start from, the contradiction is among one constraint's helpers.
  return best ? suspects.originals(std::move(*best)) : suspects.constraints;
}

}  // namespace tsat::runtime
