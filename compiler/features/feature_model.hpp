#pragma once

#include <tsl/robin_map.h>

#include <deque>
#include <map>

#include "compiler/features/feature_tree.hpp"
#include "grammar/features/feature_file.hpp"

namespace tsat::compiler {

using grammar::FeatureFile, grammar::FeatureGroup;

/// One use of a file. A file that is imported twice is two of these.
struct Submodel {
  const Source* source;
  const FeatureFile* file;
  std::string prefix;  ///< of its features' names: "engine."
  FeatureId root;
};

/// One constraint of a feature model.
struct FeatureRule {
  enum class Kind : std::uint8_t { root, parent, mandatory, group, cross_tree };

  Kind kind;
  const Submodel* submodel;
  Span span;
  FeatureId feature{};  ///< of a group, the parent
  const FeatureGroup* group = nullptr;
  std::vector<FeatureId> members{};
  const FeatureFile::Constraint* constraint = nullptr;
};

/// A feature tree with its imports in place, and the rules that it stands for.
struct FeatureModel {
  /// What the reports need not know of a feature.
  struct Details {
    const Source* source;
    Span span;
    bool is_optional;
    std::vector<const FeatureFile::Attribute*> attributes{};
  };

  std::map<std::string, std::pair<SourcePtr, FeatureFile>> files;  ///< by identity
  std::deque<Submodel> submodels;
  FeatureTree tree;
  std::vector<Details> details;
  tsl::robin_map<std::string, FeatureId> by_name;
  std::vector<FeatureRule> rules;  ///< the tree's come first, so a repair keeps those
};

}  // namespace tsat::compiler
