#pragma once

#include <bitset>

#include "compiler/lint/finding.hpp"
#include "compiler/program.hpp"
#include "runtime/questions/entailments.hpp"

namespace tsat::compiler {

using FindingKinds = std::bitset<Finding::kinds>;
using runtime::TheoremId;

/// All that `lint` may find by solving. Each suspect is a finding if its theorem holds.
class Suspects {
 public:
  /// `forced` gives the literals that all solutions share, and is called if there are features.
  Suspects(const Program& program, FindingKinds kinds,
           const std::function<Buffer<Literal>()>& forced, Control& control);

  const runtime::Theorems& theorems() const { return theorems_; }
  /// Puts those whose theorems hold into words. They must be in rising order.
  std::vector<std::pair<Finding, Proposition>> word(std::span<const TheoremId> proved) const;

 private:
  struct Suspect {
    Finding::Kind kind;
    std::size_t feature = 0;   // a place in `features_`
    ConstraintId statement{};  // its first constraint
  };
  /// All the passes of one rule.
  struct Statement {
    runtime::Constraints constraints;
    std::vector<Term> formulas;
    std::vector<Term> conditions;
  };

  void find_features(const std::function<Buffer<Literal>()>& forced);
  std::vector<Statement> statements(Circuit& circuit) const;
  std::pair<Finding, Proposition> word_feature(const Suspect& suspect) const;
  bool is_dead(Variable variable) const {
    return variable != none<Variable> && dead_.contains(variable);
  }

  const Program& program_;
  Control& control_;
  std::vector<FeatureSite> features_;
  runtime::IdSet<Variable> dead_;
  tsl::robin_map<Variable, std::size_t> dead_below_;
  std::vector<Suspect> suspects_;
  runtime::Theorems theorems_;
};

}  // namespace tsat::compiler
