#pragma once

#include <string>
#include <vector>

#include "compiler/core_types.hpp"

namespace tsat::compiler {

enum class FeatureId : std::uint32_t {};

struct Feature {
  std::string name;
  Variable variable;
  FeatureId parent;  ///< `none` for the root
  std::uint32_t depth;
};

/// The features of a model and of all that it imports, each before those below it.
struct FeatureTree {
  const Feature& operator[](FeatureId id) const { return features[index(id)]; }
  bool has(Variable variable) const { return std::ranges::binary_search(variables, variable); }

  std::vector<Feature> features;
  std::vector<Variable> variables;  ///< in order
};

}  // namespace tsat::compiler
