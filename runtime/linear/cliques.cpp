#include "runtime/linear/cliques.hpp"

namespace tsat::runtime {
namespace {

enum class ExclusionId : std::uint32_t {};

class CliqueFinder {
 public:
  CliqueFinder(std::span<const Exclusion> exclusions, std::size_t variables)
      : exclusions_(exclusions),
        edges_(2 * variables,
               [&](auto add) {
                 for (std::size_t e = 0; e < exclusions.size(); ++e) {
                   add(exclusions[e].first.code(), {exclusions[e].second, id_at<ExclusionId>(e)});
                   add(exclusions[e].second.code(), {exclusions[e].first, id_at<ExclusionId>(e)});
                 }
               }),
        covered_(exclusions.size()),
        excluded_by_(2 * variables, 0) {}

  std::vector<Clique> run(Control& control) {
    std::vector<Clique> cliques;
    const std::size_t most_work = 1'000'000 + 24 * exclusions_.size();
    for (std::size_t e = 0; e < exclusions_.size() && work_ < most_work; ++e) {
      if (covered_.contains(id_at<ExclusionId>(e))) continue;
      control.tick();
      if (Clique clique = grow(exclusions_[e]); clique.members.size() > 2)
        cliques.push_back(std::move(clique));
    }
    return cliques;
  }

 private:
  struct Edge {
    Literal other;
    ExclusionId id;
  };
  static constexpr std::uint32_t is_member = UINT32_MAX;

  Clique grow(const Exclusion& seed) {
    const auto [hub, spoke] = std::minmax(seed.first, seed.second, [&](Literal a, Literal b) {
      return edges_[a.code()].size() > edges_[b.code()].size();
    });
    Clique clique;
    // A hub has too many edges to walk for each of them, and most are in no triangle.
    if (edges_[spoke.code()].size() < 2) return clique;
    admit(spoke, clique);
    admit(hub, clique);
    for (const Edge edge : edges_[spoke.code()]) {
      if (excluded_by_[edge.other.code()] == clique.members.size()) admit(edge.other, clique);
    }
    for (const Edge edge : edges_[spoke.code()]) excluded_by_[edge.other.code()] = 0;
    excluded_by_[spoke.code()] = 0;
    return clique;
  }

  void admit(Literal literal, Clique& clique) {
    const std::size_t first_new = clique.exclusions.size();
    for (const auto [other, id] : edges_[literal.code()]) {
      std::uint32_t& count = excluded_by_[other.code()];
      if (count >= is_member - 1) covered_.insert(id);
      if (count == is_member) {
        clique.exclusions.push_back({other, literal, exclusions_[index(id)].by});
        --count;  // so that a clause which is there twice is taken once
      } else if (count == clique.members.size()) {
        ++count;
      }
    }
    for (const Exclusion& exclusion : std::span(clique.exclusions).subspan(first_new))
      excluded_by_[exclusion.first.code()] = is_member;
    work_ += edges_[literal.code()].size();
    excluded_by_[literal.code()] = is_member;
    clique.members.push_back(literal);
  }

  std::span<const Exclusion> exclusions_;
  Adjacency<Edge> edges_;
  IdSet<ExclusionId> covered_;
  Buffer<std::uint32_t> excluded_by_;  // for each literal, how many of the first members
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Clique> find_cliques(std::span<const Exclusion> exclusions, std::size_t variables,
                                 Control& control) {
  return CliqueFinder(exclusions, variables).run(control);
}

}  // namespace tsat::runtime
