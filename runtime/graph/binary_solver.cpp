#include "runtime/graph/binary_solver.hpp"

#include "runtime/graph/guesser.hpp"

namespace tsat::runtime {
namespace {

// Aspvall, Plass and Tarjan: of each variable's two literals, take the one nearer the sinks.
std::optional<Assignment> solve_by_components(const ImplicationGraph& graph) {
  const Buffer<ComponentId> component = strong_components(graph);
  Assignment values(graph.rows() / 2);
  for (std::size_t v = 0; v < graph.rows() / 2; ++v) {
    if (component[2 * v] == component[2 * v + 1]) return std::nullopt;
    const bool occurs = !graph[2 * v].empty() || !graph[2 * v + 1].empty();
    if (occurs && component[2 * v] < component[2 * v + 1])
      values.make_true(Literal(id_at<Variable>(v)));
  }
  return values;
}

}  // namespace

GraphVerdict solve_graph(const ImplicationGraph& graph) {
  Guesser guesser(graph);
  bool last_was_true = false;
  for (std::size_t v = 0; v < graph.rows() / 2; ++v) {
    const Literal off(id_at<Variable>(v), true);
    if (!guesser.is_open(off)) continue;
    // False makes plainer solutions. Once failures have cost much, a value with few consequences
    // goes first, or else the one that worked last.
    const bool is_thrifty = guesser.wasted() > graph.items() / 16 && !graph[off.code()].empty();
    const Literal first = is_thrifty && last_was_true ? ~off : off;
    constexpr std::size_t few = 8;
    const bool was_quick = is_thrifty && (guesser.guess(first, few) || guesser.guess(~first, few));
    if (!was_quick && !guesser.decide(first)) return {};
    last_was_true = guesser.is_true(~off);
    if (guesser.has_wasted_a_pass()) return {solve_by_components(graph), true};
  }
  return {guesser.laid_over(Assignment(graph.rows() / 2))};
}

std::optional<Assignment> solve_pairs(const Kernel& kernel, const Control& control) {
  if (kernel.is_refuted()) return std::nullopt;
  const auto solution =
      solve_graph(implication_graph(kernel.pairs(), kernel.variables(), control)).solution;
  if (!solution) return std::nullopt;
  return kernel.extend(*solution);
}

}  // namespace tsat::runtime
