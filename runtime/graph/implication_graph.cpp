#include "runtime/graph/implication_graph.hpp"

#include <algorithm>
#include <cassert>

namespace tsat::runtime {
namespace {

// Tarjan's algorithm in Pearce's form, on an explicit stack. One number for each literal serves as
// its visit order, then its low link, then its component, so that an edge costs one cache miss.
class ComponentSearch {
 public:
  explicit ComponentSearch(const ImplicationGraph& graph)
      : graph_(graph), rank_(graph.rows(), unvisited) {}

  Buffer<ComponentId> run() {
    for (std::size_t root = 0; root < rank_.size(); ++root) {
      if (rank_[root] != unvisited) continue;
      enter(Literal::from_code(root));
      while (!path_.empty()) step();
    }
    assert(waiting_.empty());
    Buffer<ComponentId> components(rank_.size());
    for (std::size_t i = 0; i < rank_.size(); ++i)
      components[i] = ComponentId{UINT32_MAX - rank_[i]};
    return components;
  }

 private:
  static constexpr std::uint32_t unvisited = 0;

  struct Visit {
    Literal literal;
    std::uint32_t edges_done;
    std::uint32_t low;
  };

  void enter(Literal literal) {
    rank_[literal.code()] = ++visited_;
    path_.push_back({literal, 0, visited_});
    for (const Literal next : graph_[literal.code()]) {
      prefetch(&rank_[next.code()]);
      graph_.prefetch_bounds(next.code());
    }
  }

  void step() {
    Visit& top = path_.back();
    const auto edges = graph_[top.literal.code()];
    // An edge is looked at again after its target's visit, to pick up the low link.
    for (; top.edges_done < edges.size(); ++top.edges_done) {
      const Literal next = edges[top.edges_done];
      if (rank_[next.code()] == unvisited) {
        enter(next);
        return;
      }
      top.low = std::min(top.low, rank_[next.code()]);
    }
    leave(top);
    path_.pop_back();
  }

  void leave(const Visit& visit) {
    std::uint32_t& rank = rank_[visit.literal.code()];
    if (visit.low < rank) {
      rank = visit.low;
      waiting_.push_back(visit.literal);
      return;
    }
    for (; !waiting_.empty() && rank_[waiting_.back().code()] >= visit.low; waiting_.pop_back()) {
      rank_[waiting_.back().code()] = next_component_;
    }
    rank = next_component_--;
  }

  const ImplicationGraph& graph_;
  Buffer<std::uint32_t> rank_;
  Buffer<Visit> path_;
  Buffer<Literal> waiting_;
  std::uint32_t visited_ = 0;
  std::uint32_t next_component_ = UINT32_MAX;  // above every visit order, so never a low link
};

}  // namespace

ImplicationGraph implication_graph(std::span<const Pair> pairs, std::size_t variables,
                                   const Control& control) {
  // Each part counts every literal, which must not outweigh its share of the clauses.
  const std::size_t parts =
      std::min(threads_for(pairs.size(), control), 1 + pairs.size() / (variables + 1));
  return {2 * variables, parts, [pairs, parts](std::size_t part, auto add) {
            for (const Pair pair : share_of(pairs, part, parts)) {
              add((~pair.first).code(), pair.second);
              add((~pair.second).code(), pair.first);
            }
          }};
}

Buffer<ComponentId> strong_components(const ImplicationGraph& graph) {
  return ComponentSearch(graph).run();
}

}  // namespace tsat::runtime
