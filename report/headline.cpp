#include "report/headline.hpp"

#include <fmt/format.h>

#include "report/goal_rows.hpp"

namespace tsat::report {
namespace {

struct Headliner {
  Headline operator()(const Solved& answer) const {
    return {"SATISFIABLE", Ink::good, std::string(optimality_in_words(answer))};
  }
  Headline operator()(const Unsatisfiable& answer) const {
    if (explanation) return {"UNSATISFIABLE", Ink::bad, explanation->summary()};
    return {"UNSATISFIABLE", Ink::bad,
            answer.is_cut_short ? "the run was stopped before the conflict could be written" : ""};
  }
  Headline operator()(const Forced& answer) const {
    const std::string claim = statement_of(program, answer.goal, true).text();
    if (!explanation) return {"FORCED", Ink::good, claim + " in every solution"};
    return {"FORCED", Ink::good,
            claim + (explanation->reason().sum ? ", as " : ", and ") + explanation->summary()};
  }
  Headline operator()(const NotForced& answer) const {
    return {"NOT FORCED", Ink::warning,
            "in this solution, " + statement_of(program, answer.goal, false).text()};
  }
  Headline operator()(const Repaired& answer) const {
    if (answer.repair.drops.empty())
      return {"NOTHING TO DROP", Ink::good, "all the constraints can hold"};
    return {answer.repair.is_complete ? "REPAIRED" : "UNKNOWN", Ink::warning,
            summary_of(program, answer.repair)};
  }
  Headline operator()(const Unrepairable& /*answer*/) const {
    if (!explanation)
      return {"UNREPAIRABLE", Ink::bad, "the constraints that may not be dropped cannot all hold"};
    return {
        "UNREPAIRABLE", Ink::bad,
        explanation->summary() + (explanation->reason().sum ? ", and nothing in this may be dropped"
                                                            : ", and none may be dropped")};
  }
  Headline operator()(const auto& /*answer*/) const {
    return {"UNKNOWN", Ink::warning, "the time limit or an interruption came before the answer"};
  }

  const Program& program;
  const std::optional<Explanation>& explanation;
};

}  // namespace

std::optional<Explanation> explanation_of(const Program& program, const Answer& answer,
                                          Control& control) {
  if (const auto* const failed = std::get_if<Unsatisfiable>(&answer);
      failed != nullptr && failed->conflict)
    return Explanation(program, *failed->conflict, control);
  if (const auto* const forced = std::get_if<Forced>(&answer); forced != nullptr && forced->reason)
    return Explanation(program, *forced->reason, control, forced->goal);
  if (const auto* const stuck = std::get_if<Unrepairable>(&answer);
      stuck != nullptr && stuck->conflict)
    return Explanation(program, *stuck->conflict, control);
  return std::nullopt;
}

Headline headline_of(const Program& program, const Answer& answer,
                     const std::optional<Explanation>& explanation) {
  return std::visit(Headliner{program, explanation}, answer);
}

std::size_t for_each_conflict(const Program& program, std::span<const runtime::Drop> drops,
                              std::size_t room, Control& control,
                              const std::function<void(const Explanation&, const Phrase&)>& visit) {
  const std::span explained(
      drops.begin(), std::ranges::find_if(drops, [](const auto& drop) { return !drop.conflict; }));
  const auto shown = explained.first(std::min(explained.size(), room));
  // A few conflicts may be huge, and are abridged before they are described.
  const bool are_many = shown.size() > 10;
  const KnownOrigins known = origins_cited(program, are_many ? shown : shown.first(0), control);
  for (std::size_t number = 0; const auto& [dropped, conflict] : shown) {
    if (!conflict) break;
    const Explanation explanation = are_many ? Explanation(program, *conflict, control, known)
                                             : Explanation(program, *conflict, control);
    Phrase title(fmt::format("Conflict {}", ++number), Ink::strong);
    title.add(": " + explanation.summary() + ", so drop ");
    explanation.describe({&dropped, 1}, Detail::filled,
                         [&](ConstraintId /*id*/, const Origin& origin) {
                           title.add(citation(origin, 80), Ink::reference);
                         });
    visit(explanation, title);
  }
  return explained.size() - shown.size();
}

}  // namespace tsat::report
