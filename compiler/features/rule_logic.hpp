#pragma once

#include "compiler/features/feature_model.hpp"
#include "compiler/language/workshop.hpp"

namespace tsat::compiler {

/// What a rule says. Throws `InputError` at a name that is unknown, or arithmetic that is not
/// linear.
Term formula_of(const FeatureModel& model, const FeatureRule& rule, const Workshop& workshop);

}  // namespace tsat::compiler
