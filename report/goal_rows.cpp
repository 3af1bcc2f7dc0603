#include "report/goal_rows.hpp"

#include <fmt/format.h>

namespace tsat::report {
namespace {

using compiler::Aim;

std::size_t first_own_score(const Solved& solved) { return solved.near ? 1 : 0; }

// Of each score.
std::vector<Origin> origins_of_scores(const Program& program, const Solved& solved,
                                      Control& control) {
  std::vector<Origin> origins(first_own_score(solved));
  if (solved.near) {
    origins[0].file = solved.near->file;
    origins[0].citation = Origin::Citation::file;
    origins[0].text = "changes";
  }
  program.describe(Role::objective, runtime::first_constraints(program.count(Role::objective)),
                   Detail::words, control,
                   [&](ConstraintId /*id*/, const Origin& origin) { origins.push_back(origin); });
  const auto weights = std::ranges::find(program.aims, Role::wish, &Aim::role);
  if (weights == program.aims.end()) return origins;
  program.describe(Role::wish, {&weights->id, 1}, Detail::place, control,
                   [&](ConstraintId /*id*/, Origin origin) {
                     origin.text = "the weight of the refused wishes";
                     origin.is_prose = true;
                     origins.insert(origins.end() - (program.aims.end() - weights - 1),
                                    std::move(origin));
                   });
  return origins;
}

}  // namespace

std::string ObjectiveRow::title() const {
  return origin.label.value_or(
      origin.is_prose ? origin.text : (is_maximum ? "maximize " : "minimize ") + origin.text);
}

std::string ObjectiveRow::standing() const {
  if (score.value == score.bound) return is_maximum ? "the most possible" : "the least possible";
  return fmt::format("the best so far; none is {} {}", is_maximum ? "above" : "below",
                     signed_grouped(score.bound));
}

std::vector<ObjectiveRow> objective_rows(const Program& program, const Solved& solved,
                                         Control& control) {
  std::vector<ObjectiveRow> rows;
  if (solved.solution.scores.empty()) return rows;
  std::vector<Origin> origins = origins_of_scores(program, solved, control);
  std::size_t score = first_own_score(solved);
  for (const Aim& aim : program.aims) {
    rows.push_back({std::move(origins[score]), aim.is_maximum, solved.solution.scores[score]});
    ++score;
  }
  return rows;
}

std::vector<Change> changes_in(const Solved& solved) {
  std::vector<Change> changes;
  if (!solved.near) return changes;
  for (const Configuration::Entry& entry : solved.near->entries) {
    const std::size_t position = entry.variable.position_in(solved.solution.values);
    if (entry.position != position)
      changes.push_back(
          {entry.variable, entry.given, compiler::value_at(entry.variable, position)});
  }
  std::ranges::sort(changes, {}, [](const Change& change) { return change.variable.first; });
  return changes;
}

std::string summary_of_changes(const Solved& solved) {
  const auto [value, bound] = solved.solution.scores.front();
  return fmt::format(
      "{} of {} in {}{}", signed_grouped(value), counted(solved.near->entries.size(), "variable"),
      solved.near->file,
      value == 0       ? ""
      : value == bound ? ", the fewest possible"
                       : ", the fewest so far; at least " + signed_grouped(bound) + " must change");
}

std::string note_on_strangers(const Program& program, const Configuration& near) {
  const std::size_t fresh = program.names.count() - near.entries.size();
  std::string note;
  if (fresh > 0) note = counted(fresh, "variable") + " that only the model has";
  if (near.strangers > 0)
    note += fmt::format("{}{} that only the file has", note.empty() ? "" : ", and ",
                        counted(near.strangers, "variable"));
  return note.empty() ? note : "This leaves out " + note + '.';
}

std::vector<RefusalRow> refusal_rows(const Program& program, const Solved& solved,
                                     std::span<const ConstraintId> wishes, Control& control) {
  std::vector<RefusalRow> rows;
  Constraints cited;
  Constraints wished(wishes.begin(), wishes.end());
  bool cites_scores = false;
  for (const ConstraintId id : wishes) {
    RefusalRow& row = rows.emplace_back(RefusalRow{{}, program.weight_of(id)});
    const auto found = solved.solution.obstacles.find(id);
    if (found == solved.solution.obstacles.end()) continue;
    row.obstacle = &found->second;
    cited.insert(cited.end(), row.obstacle->constraints.begin(), row.obstacle->constraints.end());
    wished.insert(wished.end(), row.obstacle->wishes.begin(), row.obstacle->wishes.end());
    cites_scores = cites_scores || !row.obstacle->objectives.empty();
  }
  const KnownOrigins of_constraints =
      origins_of(program, Role::constraint, std::move(cited), control);
  const KnownOrigins of_wishes = origins_of(program, Role::wish, std::move(wished), control);
  const auto of_scores =
      cites_scores ? origins_of_scores(program, solved, control) : std::vector<Origin>();
  for (std::size_t r = 0; r < rows.size(); ++r) {
    RefusalRow& row = rows[r];
    row.wish = of_wishes.at(wishes[r]);
    if (row.obstacle == nullptr) continue;
    for (const ConstraintId id : row.obstacle->constraints)
      row.opponents.push_back({Role::constraint, of_constraints.at(id)});
    for (const ConstraintId id : row.obstacle->wishes)
      row.opponents.push_back({Role::wish, of_wishes.at(id)});
    for (const std::size_t score : row.obstacle->objectives)
      row.opponents.push_back({Role::objective, of_scores[score]});
  }
  return rows;
}

std::string OpponentGroup::words() const {
  constexpr std::array<std::string_view, 3> kinds{"", "the granted wish: ", "the best value of: "};
  const Origin& origin = first->origin;
  return fmt::format("{}{}{}", kinds.at(index(first->role)), abridged(title_of(origin), 160),
                     count > 1 ? fmt::format(", and {} more like it", grouped(count - 1)) : "");
}

std::vector<OpponentGroup> group_opponents(const RefusalRow& refusal) {
  std::vector<OpponentGroup> groups;
  std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t>, std::size_t> places;
  for (const RefusalRow::Opponent& opponent : refusal.opponents) {
    const Origin& origin = opponent.origin;
    const auto [place, is_new] = places.try_emplace(
        {origin.file, origin.position.line, origin.position.column}, groups.size());
    if (origin.loop && !is_new) {
      ++groups[place->second].count;
    } else {
      groups.push_back({&opponent});
    }
  }
  return groups;
}

std::string summary_of(const Program& program, const runtime::Repair& repair) {
  const std::size_t count = repair.drops.size();
  const std::string drop = fmt::format("drop {} of {}", grouped(count),
                                       counted(program.formula.constraints(), "constraint"));
  if (!repair.is_complete)
    return "the run was stopped; so far, " + drop + ", and more may have to go";
  if (!repair.bound) return drop + ", and the rest can hold";
  if (repair.bound == count) return drop + ", the fewest possible, and the rest can hold";
  return fmt::format("{}, and the rest can hold; the run was stopped, and at least {} must go",
                     drop, grouped(*repair.bound));
}

std::string_view optimality_in_words(const Solved& solved) {
  if (solved.solution.scores.empty()) return "";
  return solved.solution.is_optimal ? "this solution is the best"
                                    : "this is the best solution so far, as the run was stopped";
}

}  // namespace tsat::report
