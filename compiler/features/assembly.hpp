#pragma once

#include "compiler/features/feature_input.hpp"
#include "compiler/features/feature_model.hpp"

namespace tsat::compiler {

/// Reads a file and its imports into one tree, declares the features, and lists the rules.
std::shared_ptr<const FeatureModel> assemble(ProgramBuilder& builder, const SourcePtr& source,
                                             FeatureFormat format);

}  // namespace tsat::compiler
