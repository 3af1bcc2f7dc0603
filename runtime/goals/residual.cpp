#include "runtime/goals/residual.hpp"

namespace tsat::runtime {
namespace {

constexpr std::size_t literals_per_work = 10;

class Spender final : public Cadical::Observer {
 public:
  Spender(Effort& effort, std::size_t variables) : effort_(effort), work_(20 + variables / 250) {}
  bool must_stop() override { return effort_.is_over(); }
  void on_conflict() override { effort_.spend(work_); }

 private:
  Effort& effort_;
  std::size_t work_;
};

}  // namespace

Residual::Residual(const Formula& formula, const PartialAssignment& fixed, Restarts restarts,
                   Effort& effort)
    : fixed_(fixed), variables_(formula.variables()), locals_(variables_, none<Variable>) {
  // Each of many short solves would pay for these again.
  for (const char* const pass : {"inprocessing", "lucky", "walk"}) solver_.set(pass, 0);
  solver_.set("stabilizeonly", restarts == Restarts::rare ? 1 : 0);
  std::vector<Literal> rest;
  std::size_t literals = 0;
  const auto take = [&](std::span<const Literal> clause) {
    if (!fixed.shorten(clause, rest)) return;
    effort.control().tick();
    literals += rest.size();
    load(rest);
  };
  formula.for_each_defining_clause(take);
  for (const ConstraintId id : all_constraints(formula)) formula.for_each_clause(id, take);
  effort.spend(100 + (literals + formula.literals() / 20) / literals_per_work);
}

Literal Residual::local(Literal literal) {
  std::size_t place = index(literal.variable());
  if (place >= Formula::most_variables) place = variables_ + (place - Formula::most_variables);
  if (place >= locals_.size()) locals_.resize(place + 1, none<Variable>);
  if (locals_[place] == none<Variable>) locals_[place] = id_at<Variable>(count_++);
  return literal.on(locals_[place]);
}

void Residual::load(std::vector<Literal>& clause) {
  for (Literal& literal : clause) literal = local(literal);
  solver_.add_clause(clause);
}

void Residual::load_last_constraint(Effort& effort) {
  added_.end_constraint();
  std::vector<Literal> copy;
  std::size_t literals = 0;
  added_.for_each_clause(id_at<ConstraintId>(added_.constraints() - 1),
                         [&](std::span<const Literal> clause) {
                           copy.assign(clause.begin(), clause.end());
                           literals += copy.size();
                           load(copy);
                         });
  effort.spend(literals / literals_per_work);
}

Residual::Outcome Residual::solve(std::span<const Literal> avoided, Effort& effort,
                                  std::size_t most_conflicts) {
  for (const Literal literal : avoided) solver_.assume(~local(literal));
  Spender spender(effort, count_);
  const Outcome outcome = solver_.solve(spender, most_conflicts);
  effort.spend(20 + avoided.size() / 4 + count_ / (outcome == Outcome::satisfiable ? 4 : 40));
  return outcome;
}

Assignment Residual::solution() {
  Assignment values = fixed_.values();
  for (std::size_t v = 0; v < variables_; ++v) {
    if (locals_[v] != none<Variable> && solver_.value(locals_[v]))
      values.make_true(Literal(id_at<Variable>(v)));
  }
  return values;
}

}  // namespace tsat::runtime
