#include "report/cycle_sketch.hpp"

namespace tsat::report {

std::vector<Arrow> sketch_cycle(const Reason& reason, std::size_t room) {
  const auto& cycle = reason.cycle;
  if (cycle.empty()) return {};
  const auto literal_at = [&](std::size_t node) {
    return cycle[node == 0 ? cycle.size() - 1 : node - 1].target;
  };
  std::vector<std::size_t> turns{0};
  for (std::size_t node = 1; node < cycle.size(); ++node) {
    const bool is_at_fact =
        literal_at(node) == ~literal_at(node - 1) || literal_at(node) == ~literal_at(node + 1);
    if (is_at_fact || literal_at(node) == ~literal_at(0)) turns.push_back(node);
  }
  turns.push_back(cycle.size());

  const std::size_t margin =
      cycle.size() <= room ? cycle.size() : std::max<std::size_t>(2, room / (2 * turns.size()));
  std::vector<Arrow> arrows;
  for (std::size_t t = 1; t < turns.size(); ++t) {
    for (std::size_t node = turns[t - 1]; node < turns[t]; node = arrows.back().end) {
      const bool folds = node == turns[t - 1] + margin && turns[t] > node + margin + 2;
      const std::size_t end = folds ? turns[t] - margin : node + 1;
      arrows.push_back({literal_at(node), literal_at(end), node, end});
    }
  }
  return arrows;
}

std::string scc_summary(const Reason& reason) {
  return counted(2 * reason.scc().size(), "literal") +
         " that all imply each other, so each implies its own opposite";
}

}  // namespace tsat::report
