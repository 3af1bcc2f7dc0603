#pragma once

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

enum class FeatureFormat : std::uint8_t { uvl, featureide };

/// Adds a feature model, with what it imports. A feature is the variable of its name.
void add_feature_model(ProgramBuilder& builder, const SourcePtr& source, FeatureFormat format);

}  // namespace tsat::compiler
