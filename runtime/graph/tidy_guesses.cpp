#include "runtime/graph/tidy_guesses.hpp"

#include "runtime/graph/guesser.hpp"

namespace tsat::runtime {
namespace {

// With all else off, only the clauses that have no negation can be broken. Each gets its first
// literal, if a solution can have that.
bool grow(Guesser& guesser, std::span<const Pair> pairs, Control& control) {
  const auto is_broken = [&](Pair pair) {
    return !pair.first.negative() && !pair.second.negative() && !guesser.is_true(pair.first) &&
           !guesser.is_true(pair.second);
  };
  constexpr std::size_t at_once = 256;
  std::vector<Pair> broken;
  std::vector<Literal> firsts;
  for (std::size_t done = 0; done < pairs.size(); done += at_once) {
    control.tick();
    broken.clear();
    firsts.clear();
    std::ranges::copy_if(pairs.subspan(done, std::min(at_once, pairs.size() - done)),
                         std::back_inserter(broken), is_broken);
    std::ranges::transform(broken, std::back_inserter(firsts), &Pair::first);
    guesser.prefetch(firsts);
    for (const Pair pair : broken) {
      if (is_broken(pair) && (!guesser.decide(pair.first) || guesser.has_wasted_a_pass()))
        return false;
    }
  }
  return true;
}

// Keeps off what is off, and then turns off what else can go, the later variables first.
bool prune(Guesser& guesser, const Assignment& grown, std::size_t variables, Control& control) {
  Buffer<Literal> off(variables + 1);
  std::size_t count = 0;
  for (std::size_t v = 0; v < variables; ++v) {
    off[count] = grown.literal(id_at<Variable>(v));
    count += static_cast<std::size_t>(off[count].negative());
  }
  guesser.guess(std::span(off).first(count));  // these hold in `grown`, so they cannot clash
  for (std::size_t v = variables; v-- > 0 && !guesser.has_wasted_a_pass();) {
    const Literal without(id_at<Variable>(v), true);
    if (!guesser.is_open(without)) continue;
    control.tick();
    guesser.decide(without);
  }
  return !guesser.has_wasted_a_pass();
}

}  // namespace

std::optional<Assignment> guess_tidily(const Formula& formula, Control& control) {
  Buffer<Pair> storage;
  const auto pairs = formula.pairs(storage);
  const ImplicationGraph graph = implication_graph(pairs, formula.variables(), control);
  control.check();
  Guesser guesser(graph);
  Buffer<Literal> facts;
  for (const Pair pair : pairs) {
    if (pair.is_fact()) facts.push_back(pair.first);
  }
  if (!guesser.guess(facts) || !grow(guesser, pairs, control)) return std::nullopt;
  Assignment grown = guesser.laid_over(Assignment(formula.variables()));
  guesser.forget_all();
  guesser.guess(facts);  // `grown` shows that this cannot clash
  try {
    if (!prune(guesser, grown, formula.user_variables(), control)) return std::nullopt;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch)
    // Between guesses, it is always at a solution.
  }
  return guesser.laid_over(std::move(grown));
}

}  // namespace tsat::runtime
