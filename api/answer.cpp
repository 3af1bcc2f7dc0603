#include "api/state.hpp"
#include "report/explanation.hpp"
#include "report/sum_parts.hpp"

namespace tsat {
namespace {

using compiler::Detail, compiler::Origin, compiler::Role;
using tsat::to_public;

std::vector<Literal> to_public(std::span<const runtime::Literal> literals) {
  std::vector<Literal> numbers;
  numbers.reserve(literals.size());
  for (const runtime::Literal literal : literals) numbers.push_back(literal.number());
  return numbers;
}

Sum to_public(const report::Explanation& explanation, const runtime::Sum& inner) {
  Sum sum{inner.short_by, {}};
  report::for_each_part(explanation.program(), inner, compiler::Quoting::always,
                        [&](const report::SpelledPart& part) {
                          const bool supposed = part.by == runtime::supposition;
                          sum.parts.push_back({supposed || part.by == runtime::background
                                                   ? Step::by_logic
                                                   : explanation.place_of(part.by),
                                               supposed, part.times, part.terms, part.at_least});
                        });
  return sum;
}

Conflict to_public(const report::Explanation& explanation) {
  Conflict conflict;
  conflict.minimal = explanation.reason().is_minimal;
  explanation.describe(explanation.constraints(), Detail::words,
                       [&](auto /*id*/, const Origin& origin) {
                         conflict.constraints.push_back(to_public(origin));
                       });
  if (const auto* const goal = explanation.goal())
    conflict.goal =
        goal->literal.value_or(runtime::formula_goal(explanation.program().formula)).number();
  std::vector<Step> steps;
  for (const runtime::Step& step : explanation.steps()) {
    using Kind = runtime::Step::Kind;
    static_assert(index(Kind::derive) == runtime::index(Step::Kind::derive) &&
                  index(Kind::clash) == runtime::index(Step::Kind::clash));
    steps.push_back({static_cast<Step::Kind>(step.kind),
                     step.kind == Kind::clash ? 0 : step.literal.number(),
                     step.by == runtime::background ? Step::by_logic
                     : step.kind == Kind::suppose   ? 0
                                                    : explanation.place_of(step.by),
                     to_public(explanation.premises(step))});
  }
  if (explanation.reason().proof) conflict.steps = std::move(steps);
  if (const auto& sum = explanation.reason().sum) conflict.sum = to_public(explanation, *sum);
  for (const runtime::Variable variable : explanation.scc()) {
    const Literal number = runtime::Literal(variable).number();
    conflict.scc.insert(conflict.scc.end(), {number, -number});
  }
  return conflict;
}

std::vector<Constraint> described(const compiler::Program& program, Role role,
                                  std::span<const runtime::ConstraintId> ids) {
  std::vector<Constraint> constraints;
  runtime::Control unlimited;
  guarded("tsat", [&] {
    program.describe(role, ids, Detail::words, unlimited, [&](auto /*id*/, const Origin& origin) {
      constraints.push_back(to_public(origin));
    });
  });
  return constraints;
}

struct StatusOf {
  Status operator()(const report::Solved& /*answer*/) const { return Status::satisfiable; }
  Status operator()(const report::Unsatisfiable& /*answer*/) const { return Status::unsatisfiable; }
  Status operator()(const report::Forced& /*answer*/) const { return Status::forced; }
  Status operator()(const report::NotForced& /*answer*/) const { return Status::not_forced; }
  Status operator()(const report::SharedValues& /*answer*/) const { return Status::satisfiable; }
  Status operator()(const report::Repaired& answer) const {
    if (!answer.repair.is_complete) return Status::unknown;
    return answer.repair.drops.empty() ? Status::nothing_to_drop : Status::repaired;
  }
  Status operator()(const report::Unrepairable& /*answer*/) const { return Status::unrepairable; }
  Status operator()(const report::Checked& answer) const {
    return answer.broken.empty() ? Status::ok : Status::broken;
  }
  Status operator()(const report::Linted& answer) const {
    return answer.findings.empty() ? Status::ok : Status::findings;
  }
  Status operator()(const report::Unknown& /*answer*/) const { return Status::unknown; }
};

}  // namespace

Constraint to_public(const Origin& origin) {
  Constraint constraint{std::string(origin.file),
                        origin.position.line,
                        origin.position.column,
                        origin.text,
                        origin.label,
                        {},
                        origin.clause,
                        origin.note};
  for (const auto& [name, value] : origin.bindings)
    constraint.bindings.emplace_back(name, compiler::json_text(value));
  return constraint;
}

const report::Answer& Answer::State::complete(runtime::Control control) {
  if (!finish) return answer;
  State finished = finish(*this, control);
  if (control.stop != nullptr && *control.stop) throw runtime::Stopped();
  *this = std::move(finished);
  return answer;
}

void Answer::finish(const Control& control) const {
  guarded("tsat", [&] { state_->complete(to_inner(control)); });
}

Answer Answer::unknown(std::optional<Phase> phase) {
  report::Unknown answer;
  if (phase) answer.phase = static_cast<runtime::Phase>(*phase);
  return Answer(std::make_shared<State>(State{std::make_shared<compiler::Program>(), answer}));
}

Status Answer::status() const { return std::visit(StatusOf(), state_->answer); }

bool Answer::has_solution() const { return solution_in(state_->answer) != nullptr; }

std::optional<Conflict> Answer::conflict() const {
  return guarded("tsat", [&]() -> std::optional<Conflict> {
    const report::Answer& answer = state_->complete();
    const compiler::Program& program = *state_->program;
    runtime::Control unlimited;
    if (const auto* const failed = std::get_if<report::Unsatisfiable>(&answer);
        failed != nullptr && failed->conflict) {
      return to_public({program, *failed->conflict, unlimited});
    }
    if (const auto* const forced = std::get_if<report::Forced>(&answer);
        forced != nullptr && forced->reason) {
      return to_public({program, *forced->reason, unlimited, forced->goal});
    }
    if (const auto* const hopeless = std::get_if<report::Unrepairable>(&answer);
        hopeless != nullptr && hopeless->conflict)
      return to_public({program, *hopeless->conflict, unlimited});
    return std::nullopt;
  });
}

std::vector<Constraint> Answer::refused() const {
  const runtime::Solution* const solution = solution_in(state_->answer);
  return solution == nullptr ? std::vector<Constraint>()
                             : described(*state_->program, Role::wish, solution->refused);
}

std::vector<Constraint> Answer::undecided() const {
  const runtime::Solution* const solution = solution_in(state_->answer);
  return solution == nullptr ? std::vector<Constraint>()
                             : described(*state_->program, Role::wish, solution->undecided);
}

std::vector<Constraint> Answer::broken() const {
  const auto* const checked = std::get_if<report::Checked>(&state_->answer);
  return checked == nullptr ? std::vector<Constraint>()
                            : described(*state_->program, Role::constraint, checked->broken);
}

std::vector<Drop> Answer::drops() const {
  std::vector<Drop> drops;
  const auto* const repaired = std::get_if<report::Repaired>(&state_->answer);
  if (repaired == nullptr) return drops;
  runtime::Control unlimited;
  const auto origins = guarded("tsat", [&] {
    return report::origins_cited(*state_->program, repaired->repair.drops, unlimited);
  });
  for (const runtime::Drop& drop : repaired->repair.drops) {
    drops.push_back({to_public(origins.at(drop.constraint)), {}});
    if (drop.conflict)
      drops.back().conflict = to_public({*state_->program, *drop.conflict, unlimited, origins});
  }
  return drops;
}

std::vector<Finding> Answer::findings() const {
  std::vector<Finding> findings;
  const auto* const linted = std::get_if<report::Linted>(&state_->answer);
  if (linted == nullptr) return findings;
  runtime::Control unlimited;
  const auto origins = guarded(
      "tsat", [&] { return report::origins_cited(*state_->program, linted->findings, unlimited); });
  for (const report::Linted::Finding& each : linted->findings) {
    findings.push_back({static_cast<FindingKind>(each.kind), std::string(each.file),
                        each.position.line, each.position.column, each.subject, each.message});
    if (each.reason)
      findings.back().reason =
          to_public({*state_->program, *each.reason, unlimited, each.goal, &origins});
  }
  return findings;
}

void Answer::write(const Sink& sink, const Style& style, const Control& control) const {
  guarded("tsat", [&] {
    const report::Answer& answer = state_->complete(to_inner(control));
    const bool is_from_solve = std::holds_alternative<report::Solved>(answer) ||
                               status() == Status::unsatisfiable ||
                               std::holds_alternative<report::Unknown>(answer);
    const bool has_page = !std::holds_alternative<report::SharedValues>(answer) &&
                          !std::holds_alternative<report::Checked>(answer) &&
                          !std::holds_alternative<report::Linted>(answer);
    if (style.format > Format::json && !is_from_solve &&
        (!has_page || style.format != Format::html))
      throw Error(option("Format"), has_page
                                        ? "this answer can be written only as text, json or html"
                                        : "this answer can be written only as text or json");
    write_answer(*state_->program, answer, sink, style, to_inner(control));
  });
}

std::string Answer::to_string(const Style& style) const {
  std::string text;
  write([&](std::string_view piece) { text += piece; }, style);
  return text;
}

}  // namespace tsat
