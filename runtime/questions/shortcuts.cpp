#include "runtime/questions/shortcuts.hpp"

#include <ranges>

namespace tsat::runtime {
namespace {

struct Link {
  Literal literal;
  Literal parent;  // itself, for a root
};

// Parents come before their children. A depth-first search passes over the edges that close a
// cycle.
Buffer<Link> longest_ways(const Propagator& propagator) {
  constexpr std::uint32_t unseen = 0;
  constexpr std::uint32_t open = 1;
  Buffer<std::uint32_t> heights(2 * propagator.formula().variables(), unseen);
  Buffer<Link> links;
  std::vector<std::pair<Literal, std::size_t>> path;
  const auto enter = [&](Literal literal) {
    if (heights[literal.code()] != unseen) return;
    heights[literal.code()] = open;
    path.emplace_back(literal, 0);
  };
  for (std::size_t code = 0; code < heights.size(); ++code) {
    for (enter(Literal::from_code(code)); !path.empty();) {
      const Literal literal = path.back().first;
      const auto edges = propagator.clauses().implied_by(literal);
      if (const std::size_t next = path.back().second++; next < edges.size()) {
        if (propagator.is_enabled(edges[next].by)) enter(edges[next].target);
        continue;
      }
      Literal parent = literal;
      for (const auto [target, by] : edges) {
        if (propagator.is_enabled(by) && heights[target.code()] > heights[parent.code()])
          parent = target;
      }
      heights[literal.code()] = heights[parent.code()] + 1;
      links.push_back({literal, parent});
      path.pop_back();
    }
  }
  return links;
}

}  // namespace

Shortcuts::Shortcuts(const Propagator& propagator)
    : propagator_(propagator), subtrees_(2 * propagator.formula().variables()) {
  const Buffer<Link> links = longest_ways(propagator);
  // Places are first relative to the parent's.
  std::uint32_t roots_end = 0;
  for (const auto [literal, parent] : std::views::reverse(links)) {
    Subtree& own = subtrees_[literal.code()];
    std::uint32_t& end = parent == literal ? roots_end : subtrees_[parent.code()].size;
    own.place = std::exchange(end, end + own.size);
  }
  for (const auto [literal, parent] : links) {
    if (parent != literal) subtrees_[literal.code()].place += subtrees_[parent.code()].place;
  }
}

bool Shortcuts::refute(Literal literal) const {
  constexpr std::size_t most = 24;
  std::vector near{literal};
  for (std::size_t next = 0; next < near.size(); ++next) {
    const auto edges = propagator_.clauses().implied_by(near[next]);
    for (const auto [target, by] : edges.first(std::min(edges.size(), most - near.size()))) {
      if (!propagator_.is_enabled(by)) continue;
      near.push_back(target);
      if (std::ranges::any_of(near, [&, last = target](Literal other) {
            return implies(other, ~last) || implies(last, ~other);
          }))
        return true;
    }
  }
  return false;
}

}  // namespace tsat::runtime
