#include "runtime/explain/step_order.hpp"

#include <algorithm>
#include <ranges>

namespace tsat::runtime {
namespace {

class Untangler {
 public:
  Untangler(Proof& proof, std::size_t variables)
      : proof_(proof), waiting_at_(variables, told), is_premise_(variables, 0) {}

  void untangle(std::span<Step> run) {
    for (std::size_t s = 0; s < run.size(); ++s) {
      waiting_at_[variable_of(run[s].literal)] = static_cast<std::uint32_t>(s);
      is_premise_[variable_of(run[s].literal)] = 0;
      for (const Literal premise : proof_.from(run[s])) is_premise_[variable_of(premise)] = 1;
    }
    ordered_.clear();
    ordered_.reserve(run.size());
    for (std::size_t s = 0; s < run.size(); ++s) {
      if (is_premise_[variable_of(run[s].literal)] == 0)
        tell_with_premises(run, static_cast<std::uint32_t>(s));
    }
    std::ranges::copy(ordered_, run.begin());
  }

 private:
  static constexpr std::uint32_t told = UINT32_MAX;
  static std::size_t variable_of(Literal literal) { return index(literal.variable()); }

  void tell_with_premises(std::span<const Step> run, std::uint32_t last) {
    for (pending_.push_back(last); !pending_.empty();) {
      const Step& step = run[pending_.back()];
      const std::size_t before = pending_.size();
      for (const auto premise : std::views::reverse(proof_.from(step))) {
        if (waiting_at_[variable_of(premise)] != told)
          pending_.push_back(waiting_at_[variable_of(premise)]);
      }
      if (pending_.size() > before) continue;
      if (std::exchange(waiting_at_[variable_of(step.literal)], told) != told)
        ordered_.push_back(step);
      pending_.pop_back();
    }
  }

  Proof& proof_;
  Buffer<std::uint32_t>
      waiting_at_;  // for each variable, the step of this run that is still to derive it
  Buffer<std::uint8_t> is_premise_;  // of a step in this run
  Buffer<std::uint32_t> pending_;
  Buffer<Step> ordered_;
};

}  // namespace

void untangle_steps(Proof& proof, std::size_t variables) {
  Untangler untangler(proof, variables);
  const auto is_derivation = [](const Step& step) { return step.kind == Step::Kind::derive; };
  for (auto end = proof.steps.begin(); end != proof.steps.end();) {
    const auto begin = std::find_if(end, proof.steps.end(), is_derivation);
    end = std::find_if_not(begin, proof.steps.end(), is_derivation);
    untangler.untangle({begin, end});
  }
}

}  // namespace tsat::runtime
