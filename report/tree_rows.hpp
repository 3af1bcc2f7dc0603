// Parts of a feature tree, drawn with a row for each feature.
#pragma once

#include "compiler/features/feature_tree.hpp"
#include "report/answer.hpp"
#include "report/phrase.hpp"

namespace tsat::report {

/// The features that are selected.
std::vector<Phrase> tree_rows(const compiler::FeatureTree& tree, const Assignment& solution);
/// Those that are core or dead.
std::vector<Phrase> tree_rows(const compiler::FeatureTree& tree, const SharedValues& values);

}  // namespace tsat::report
