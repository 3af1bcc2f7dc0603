#include "runtime/explain/prover.hpp"

#include <map>

#include "runtime/explain/lookahead.hpp"
#include "runtime/explain/step_order.hpp"

namespace tsat::runtime {
namespace {

// A search with backjumping. Steps are written last to first, from a clash back to what it needs,
// so that nothing unused is ever written.
class Prover {
 public:
  Prover(Propagator& propagator, const ProofTask& task)
      : propagator_(propagator),
        task_(task),
        step_limit_(task.few_steps.value_or(10'000 + 2 * propagator.formula().variables())),
        work_limit_(propagator.work() + (task.few_steps ? 200'000 : 20'000'000) +
                    16 * propagator.formula().literals()) {}

  std::optional<Proof> run() {
    if (const ConstraintId id = propagator_.formula().first_false();
        id != none<ConstraintId> && propagator_.is_enabled(id)) {
      return Proof{.steps = {{Step::Kind::clash, Literal(none<Variable>), id, 0, 0}},
                   .premises = {}};
    }
    bool consistent = follow_facts();
    while (!consistent || !goal_holds()) {
      if (propagator_.work() > work_limit_ || steps_in_lemmas_ > step_limit_ || !task_.may_go_on())
        return std::nullopt;
      if (consistent) {
        const auto literal = next_supposition();
        if (!literal) return std::nullopt;
        cases_.push_back(propagator_.now());
        consistent = propagator_.assume(*literal);
        continue;
      }
      Argument argument = clash_argument();
      const auto refuted = close_case(argument);
      if (!refuted) return finish(std::move(argument));
      steps_in_lemmas_ += argument.steps.size();
      lemmas_[propagator_.now()] = std::move(argument);
      consistent = propagator_.assume(~*refuted);
    }
    Argument argument;
    argument.needs.add(propagator_.position_of(task_.goal.value_or(Literal()).variable()));
    explain_since(TrailIndex{0}, argument);
    return finish(std::move(argument));
  }

 private:
  struct Argument {
    Buffer<Step> steps;  // last first
    Agenda needs;        // what they take for granted
  };

  // One fact at a time, so that the reader follows a single line.
  bool follow_facts() {
    return std::ranges::all_of(propagator_.clauses().facts(), [&](const Implication& fact) {
      return !propagator_.is_enabled(fact.by) ||
             (propagator_.deduce({fact.target, fact.by}) && propagator_.propagate());
    });
  }

  bool goal_holds() const {
    return task_.goal && cases_.empty() && propagator_.is_true(*task_.goal);
  }

  std::optional<Literal> next_supposition() {
    if (task_.goal && propagator_.is_open(*task_.goal)) return ~*task_.goal;
    if (task_.pivot && propagator_.is_open(*task_.pivot))
      return nearest_failure(propagator_, *task_.pivot);
    return most_telling_literal(propagator_);
  }

  Argument clash_argument() {
    Argument argument;
    Deduction clash = propagator_.clash();
    const TrailIndex opposite = propagator_.position_of(clash.literal.variable());
    inside_.add(opposite);
    if (clash.by == background) clash.by = propagator_.credit_for(propagator_.at(opposite));
    add_step(Step::Kind::clash, clash, argument);
    return argument;
  }

  // Leaves cases up to the innermost one that the argument depends on, and returns its literal.
  std::optional<Literal> close_case(Argument& argument) {
    while (!cases_.empty()) {
      const TrailIndex start = cases_.back();
      cases_.pop_back();
      explain_since(id_at<TrailIndex>(index(start) + 1), argument);
      const Literal supposed = propagator_.at(start).literal;
      backtrack(start);
      if (argument.needs.empty() || argument.needs.latest() != start) continue;
      argument.needs.take();
      argument.steps.push_back({Step::Kind::suppose, supposed, none<ConstraintId>, 0, 0});
      return supposed;
    }
    explain_since(TrailIndex{0}, argument);
    return std::nullopt;
  }

  void backtrack(TrailIndex position) {
    propagator_.backtrack(position);
    const auto first = lemmas_.lower_bound(position);
    for (auto lemma = first; lemma != lemmas_.end(); ++lemma)
      steps_in_lemmas_ -= lemma->second.steps.size();
    lemmas_.erase(first, lemmas_.end());
  }

  void explain_since(TrailIndex start, Argument& argument) {
    while (!argument.needs.empty() && argument.needs.latest() >= start) {
      const TrailIndex position = argument.needs.take();
      const Deduction& deduction = propagator_.at(position);
      if (deduction.by != none<ConstraintId>) {
        add_step(Step::Kind::derive, deduction, argument);
        continue;
      }
      Argument& lemma = lemmas_.at(position);
      argument.steps.insert(argument.steps.end(), lemma.steps.begin(), lemma.steps.end());
      while (!lemma.needs.empty()) argument.needs.add(lemma.needs.take());
    }
  }

  // Looks through helpers and the background to what earlier steps have said. What the background
  // alone deduces is put down to the last constraint that led there.
  void add_step(Step::Kind kind, const Deduction& deduction, Argument& argument) {
    const auto look_behind = [&](const Deduction& effect) {
      propagator_.for_each_premise(effect, [&](TrailIndex premise) { inside_.add(premise); });
    };
    Step step{kind, deduction.literal, deduction.by, static_cast<std::uint32_t>(premises_.size()),
              0};
    look_behind(deduction);
    bool is_direct = true;
    while (!inside_.empty()) {
      const TrailIndex position = inside_.take();
      const Deduction& premise = propagator_.at(position);
      is_direct = is_direct && !propagator_.formula().is_helper(premise.literal);
      if (propagator_.formula().is_helper(premise.literal) || premise.by == background) {
        look_behind(premise);
      } else if (step.by == background && premise.by != none<ConstraintId>) {
        step.by = premise.by;
        if (kind == Step::Kind::clash) step.literal = premise.literal;
        look_behind(premise);
      } else {
        premises_.push_back(premise.literal);
        argument.needs.add(position);
      }
    }
    // Through helpers, what a clash would force may rest on the very value that it clashes with.
    if (propagator_.formula().is_helper(step.literal) || (kind == Step::Kind::clash && !is_direct))
      step.literal = Literal(none<Variable>);
    step.premise_count = static_cast<std::uint32_t>(premises_.size()) - step.first_premise;
    std::ranges::reverse(std::span(premises_).subspan(step.first_premise));
    argument.steps.push_back(step);
  }

  Proof finish(Argument argument) {
    std::ranges::reverse(argument.steps);
    return {std::move(argument.steps), std::move(premises_)};
  }

  Propagator& propagator_;
  ProofTask task_;
  std::size_t step_limit_;
  std::size_t work_limit_;
  std::vector<TrailIndex> cases_;
  std::map<TrailIndex, Argument>
      lemmas_;  // the closed case behind each literal that one established
  std::size_t steps_in_lemmas_ = 0;
  Buffer<Literal> premises_;
  Agenda inside_;
};

}  // namespace

std::optional<Proof> prove(Propagator& propagator, const ProofTask& task) {
  auto proof = Prover(propagator, task).run();
  propagator.backtrack(TrailIndex{0});
  if (proof) untangle_steps(*proof, propagator.formula().user_variables());
  return proof;
}

}  // namespace tsat::runtime
