#include "report/tree_rows.hpp"

namespace tsat::report {
namespace {

using compiler::Feature;

// `label` is empty for a feature that is not to be shown. It then has a row only if one below it
// has.
template <typename Label>
std::vector<Phrase> rows_of(const compiler::FeatureTree& tree, Label label) {
  const std::vector<Feature>& features = tree.features;
  std::vector<Phrase> labels(features.size());
  std::vector<bool> has_rows_below(features.size());
  std::vector<bool> is_last(features.size());
  for (std::size_t i = features.size(); i-- > 0;) {
    labels[i] = label(features[i]);
    if (labels[i].empty() && has_rows_below[i]) labels[i].add(features[i].name, Ink::faint);
    if (labels[i].empty() || i == 0) continue;
    is_last[i] = !has_rows_below[index(features[i].parent)];
    has_rows_below[index(features[i].parent)] = true;
  }

  std::vector<Phrase> rows;
  std::vector<std::string> trunks;  // what goes before the children, at each depth
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (labels[i].empty()) continue;
    trunks.resize(features[i].depth);
    const std::string trunk = i == 0 ? "" : trunks.back();
    rows.push_back(
        Phrase(i == 0 ? "" : trunk + (is_last[i] ? "└─ " : "├─ "), Ink::faint).add(labels[i]));
    trunks.push_back(i == 0 ? "" : trunk + (is_last[i] ? "   " : "│  "));
  }
  return rows;
}

}  // namespace

std::vector<Phrase> tree_rows(const compiler::FeatureTree& tree, const Assignment& solution) {
  return rows_of(tree, [&](const Feature& feature) {
    return solution.value(feature.variable) ? Phrase(feature.name) : Phrase();
  });
}

std::vector<Phrase> tree_rows(const compiler::FeatureTree& tree, const SharedValues& values) {
  return rows_of(tree, [&](const Feature& feature) {
    const auto setting = std::ranges::lower_bound(values.forced, feature.variable, {},
                                                  [](Setting each) { return each.variable.first; });
    if (setting == values.forced.end() || setting->variable.first != feature.variable)
      return Phrase();
    const bool is_core = setting->position == 1;
    return Phrase(feature.name + "  ")
        .add(is_core ? "core" : "dead", is_core ? Ink::good : Ink::bad);
  });
}

}  // namespace tsat::report
