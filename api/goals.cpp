// How an answer's solution meets the goals.
#include "api/state.hpp"
#include "report/goal_rows.hpp"

namespace tsat {

bool Answer::optimal() const {
  const report::Solved* const solved = solved_in(state_->answer);
  return solved != nullptr && solved->solution.is_optimal;
}

std::vector<Objective> Answer::objectives() const {
  std::vector<Objective> all;
  const report::Solved* const solved = solved_in(state_->answer);
  if (solved == nullptr) return all;
  runtime::Control unlimited;
  for (const auto& row :
       guarded("tsat", [&] { return objective_rows(*state_->program, *solved, unlimited); }))
    all.push_back({to_public(row.origin), row.is_maximum, row.score.value, row.score.bound});
  return all;
}

std::vector<Change> Answer::changes() const {
  std::vector<Change> all;
  const report::Solved* const solved = solved_in(state_->answer);
  if (solved == nullptr) return all;
  for (const auto& [variable, from, to] : changes_in(*solved))
    all.push_back({state_->program->names.spell(variable), to_public(from), to_public(to)});
  return all;
}

std::vector<Refusal> Answer::refusals() const {
  std::vector<Refusal> all;
  const report::Solved* const solved = solved_in(state_->answer);
  if (solved == nullptr) return all;
  runtime::Control unlimited;
  for (const auto& row : guarded("tsat", [&] {
         return refusal_rows(*state_->program, *solved, solved->solution.refused, unlimited);
       })) {
    const bool is_explained = row.obstacle != nullptr;
    Refusal& refusal = all.emplace_back(Refusal{to_public(row.wish), row.weight, is_explained,
                                                is_explained && row.obstacle->is_minimal});
    const std::array by_role{&refusal.constraints, &refusal.wishes, &refusal.objectives};
    for (const auto& [role, origin] : row.opponents)
      by_role.at(runtime::index(role))->push_back(to_public(origin));
  }
  return all;
}

}  // namespace tsat
