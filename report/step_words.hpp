#pragma once

#include "report/outline.hpp"

namespace tsat::report {

/// Puts the steps of a proof into words, in order, keeping track of the open cases.
class StepWords {
 public:
  StepWords(const Explanation& explanation, std::function<std::string(ConstraintId)> cite)
      : explanation_(explanation), cite_(std::move(cite)) {}

  std::size_t depth() const { return cases_.size(); }
  /// A clash that closes a case gives a second row, for the conclusion.
  void tell(const Step& step, const std::function<void(const StepRow&)>& visit);
  void skip(const Step& step);

 private:
  Phrase since(std::span<const Literal> premises, const char* lead = ", since ") const;
  StepRow derivation(const Step& step) const;
  StepRow clash(const Step& step) const;

  const Explanation& explanation_;
  std::function<std::string(ConstraintId)> cite_;
  std::vector<Literal> cases_;
  std::optional<Literal> just_said_;  // it needs no repeating as a premise
};

}  // namespace tsat::report
