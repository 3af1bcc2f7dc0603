#include "runtime/questions/entailments.hpp"

#include "runtime/engine/decide.hpp"

namespace tsat::runtime {

Entailments::Entailments(const Formula& formula, const Theorems& theorems,
                         const Assignment& solution, Control& control)
    : theorems_(theorems), control_(control), all_(formula), first_denial_(formula.constraints()) {
  all_.append(theorems.denials);
  // The denials' own background must hold too.
  solution_ =
      theorems.denials.definitions().empty()
          ? Assignment(all_.variables(), solution, formula.variables())
          : with_more_helpers(all_.without_constraints(), solution, formula.variables(), control);
}

Constraints Entailments::spared_by(std::span<const TheoremId> ids) const {
  Constraints spared;
  for (const TheoremId id : ids) {
    const Constraints& own = theorems_.without[index(id)];
    spared.insert(spared.end(), own.begin(), own.end());
  }
  return spared;
}

// Visits each theorem with a walker that has all the constraints but those that must not help it.
void Entailments::for_each(std::span<const TheoremId> ids, const Visit& visit) {
  if (ids.empty()) return;
  Constraints left_out = spared_by(ids);
  for (std::size_t c = first_denial_; c < all_.constraints(); ++c)
    left_out.push_back(id_at<ConstraintId>(c));
  Walker walker(all_, solution_, control_, left_out);
  halve(walker, ids, visit);
}

// Propagation can take a constraint in, but not out. So each half takes in the other's.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the list
void Entailments::halve(Walker& walker, std::span<const TheoremId> ids, const Visit& visit) {
  if (ids.size() == 1) {
    visit(walker, ids.front());
    return;
  }
  const std::array halves{ids.first(ids.size() / 2), ids.subspan(ids.size() / 2)};
  for (const std::size_t side : {0U, 1U}) {
    const Constraints others = spared_by(halves.at(1 - side));
    const TrailIndex before = walker.take_in(others);
    halve(walker, halves.at(side), visit);
    walker.leave_out(others, before);
  }
}

std::vector<TheoremId> Entailments::decide() {
  std::vector<TheoremId> all(theorems_.without.size());
  for (std::size_t t = 0; t < all.size(); ++t) all[t] = id_at<TheoremId>(t);
  control_.enter(Phase::searching, all.size());
  std::vector<TheoremId> proved;
  std::vector<TheoremId> open;
  for_each(all, [&](Walker& walker, TheoremId id) {
    control_.advance_to(index(id));
    const Walker::Outcome outcome = walker.probe(denial(id));
    if (outcome != Walker::Outcome::moved)
      (outcome == Walker::Outcome::impossible ? proved : open).push_back(id);
  });
  if (open.empty()) return proved;

  control_.enter(Phase::searching, open.size());
  const std::unique_ptr<Engine> engine = make_engine(all_, control_);
  const IdSet<ConstraintId> in_question(first_denial_, spared_by(open));
  for (const ConstraintId id : first_constraints(first_denial_)) {
    if (!in_question.contains(id)) engine->require(id);
  }
  for (std::size_t done = 0; done < open.size(); ++done) {
    control_.advance_to(done);
    const TheoremId id = open[done];
    Constraints trial = spared_by(std::span(open).subspan(done + 1));
    trial.push_back(denial(id));
    if (!engine->solve(trial, {})) proved.push_back(id);
    engine->discard(denial(id));
    for (const ConstraintId own : theorems_.without[index(id)]) engine->require(own);
  }
  std::ranges::sort(proved);
  return proved;
}

void Entailments::explain(std::span<const TheoremId> proved,
                          const std::function<std::optional<Literal>(std::size_t)>& goal,
                          const std::function<void(std::size_t, Reason)>& visit) {
  if (proved.empty()) return;
  Explainer explainer(all_, control_);
  std::size_t place = 0;
  for_each(proved, [&](Walker& walker, TheoremId id) {
    control_.check();
    Constraints core{denial(id)};
    const bool is_easy = walker.probe(denial(id), &core) == Walker::Outcome::impossible;
    if (!is_easy) core = core_from_engine(id);
    explainer.counting = is_easy ? Counting::off : Counting::on;
    std::ranges::sort(core);
    core.erase(std::ranges::unique(core).begin(), core.end());
    visit(place, explainer.explain_goal(std::move(core), denial(id), goal(place)));
    ++place;
  });
}

Constraints Entailments::core_from_engine(TheoremId id) {
  if (!engine_) engine_ = make_engine(all_, control_);
  Constraints trial{denial(id)};
  std::ranges::set_difference(first_constraints(first_denial_), theorems_.without[index(id)],
                              std::back_inserter(trial));
  engine_->solve(trial, {});
  Constraints core = engine_->blamed(trial);
  engine_->discard(denial(id));
  return core;
}

}  // namespace tsat::runtime
