#include "runtime/graph/binary_solver.hpp"

#include <algorithm>
#include <cassert>

namespace tsat::runtime {
namespace {

// Even, Itai and Shamir: a guess whose consequences do not clash can be kept for good.
// Breadth-first order lets us prefetch, so this usually beats a depth-first search several times
// over. Failed guesses can make it quadratic, so it gives up once they have wasted a pass over the
// graph.
class Guesser {
 public:
  enum class Outcome : std::uint8_t { solved, unsatisfiable, gave_up };

  explicit Guesser(const ImplicationGraph& graph)
      : graph_(graph), true_(graph.rows()), queue_(graph.rows() / 2 + 2) {}

  Outcome run() {
    bool last_was_true = false;
    for (std::size_t v = 0; v < graph_.rows() / 2; ++v) {
      const Literal off(id_at<Variable>(v), true);
      if (true_.contains(id(off)) || true_.contains(id(~off))) continue;
      // False makes plainer solutions. Once failures have cost much, a value with few consequences
      // goes first, or else the one that worked last.
      const bool is_thrifty = wasted_ > graph_.items() / 16 && !graph_[off.code()].empty();
      const Literal first = is_thrifty && last_was_true ? ~off : off;
      constexpr std::size_t few = 8;
      const bool was_quick = is_thrifty && (guess(first, few) || guess(~first, few));
      if (!was_quick && !guess(first) && !guess(~first)) return Outcome::unsatisfiable;
      last_was_true = true_.contains(id(~off));
      if (wasted_ > graph_.items()) return Outcome::gave_up;
    }
    return Outcome::solved;
  }

  Assignment solution() const {
    Assignment values(graph_.rows() / 2);
    true_.for_each([&](Code code) { values.make_true(Literal::from_code(index(code))); });
    return values;
  }

 private:
  enum class Code : std::uint32_t {};
  static Code id(Literal literal) { return Code{literal.code()}; }

  // Fails on a clash, or rather than follow more than `most` edges.
  bool guess(Literal literal, std::size_t most = SIZE_MAX) {
    constexpr std::size_t lookahead = 8;
    std::size_t end = 0;
    std::size_t edges = 0;
    queue_[end++] = literal;
    true_.insert(id(literal));
    for (std::size_t head = 0; head < end; ++head) {
      if (head + 2 * lookahead < end) graph_.prefetch_bounds(queue_[head + 2 * lookahead].code());
      if (head + lookahead < end) graph_.prefetch_items(queue_[head + lookahead].code());
      const auto implied = graph_[queue_[head].code()];
      edges += implied.size();
      for (const Literal next : implied) {
        if (true_.contains(id(~next)) || edges > most) {
          for (const Literal undone : std::span(queue_).first(end)) true_.erase(id(undone));
          if (most == SIZE_MAX) wasted_ += edges;
          return false;
        }
        assert(end < queue_.size());  // a variable is queued at most once
        queue_[end] = next;
        end += static_cast<std::size_t>(!true_.contains(id(next)));
        true_.insert(id(next));
      }
    }
    return true;
  }

  const ImplicationGraph& graph_;
  IdSet<Code> true_;
  Buffer<Literal> queue_;
  std::size_t wasted_ = 0;
};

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
  switch (guesser.run()) {
    case Guesser::Outcome::solved: return {guesser.solution()};
    case Guesser::Outcome::unsatisfiable: return {};
    case Guesser::Outcome::gave_up: break;
  }
  return {solve_by_components(graph), true};
}

std::optional<Assignment> solve_pairs(const Kernel& kernel, const Control& control) {
  if (kernel.is_refuted()) return std::nullopt;
  const auto solution =
      solve_graph(implication_graph(kernel.pairs(), kernel.variables(), control)).solution;
  if (!solution) return std::nullopt;
  return kernel.extend(*solution);
}

}  // namespace tsat::runtime
