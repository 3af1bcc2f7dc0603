// The values of variables in an answer.

#include "api/state.hpp"
#include "compiler/language/lone_expression.hpp"
#include "report/exhibits.hpp"

namespace tsat {
namespace {

Value public_value(compiler::Declared variable, std::size_t position) {
  return to_public(compiler::value_at(variable, position));
}

const runtime::Assignment& solution_of(Answer::State& state) {
  if (solution_in(state.answer) == nullptr)
    throw Error("tsat", "this answer has no solution to take a value from");
  return guarded("tsat", [&] { return solution_in(state.complete()); })->values;
}

}  // namespace

Value to_public(const compiler::Value& constant) {
  if (const auto* const truth = std::get_if<compiler::Term>(&constant)) return truth->is(true);
  if (const auto* const number = std::get_if<std::int64_t>(&constant)) return *number;
  return compiler::plain_text(constant);
}

const report::Solved* solved_in(const report::Answer& answer) {
  const auto* const repaired = std::get_if<report::Repaired>(&answer);
  return repaired != nullptr && repaired->rest ? &*repaired->rest
                                               : std::get_if<report::Solved>(&answer);
}

const runtime::Solution* solution_in(const report::Answer& answer) {
  if (const auto* const other = std::get_if<report::NotForced>(&answer)) return &other->solution;
  const report::Solved* const solved = solved_in(answer);
  return solved != nullptr ? &solved->solution : nullptr;
}

bool Answer::value(Literal literal) const {
  const runtime::Assignment& solution = solution_of(*state_);
  return solution.holds(to_inner(literal, state_->program->formula.user_variables()));
}

Value Answer::value_of(const std::string& name) const {
  const auto variable = guarded(
      "value_of", [&] { return compiler::parse_variable(*state_->program, "<variable>", name); });
  return public_value(variable, variable.position_in(solution_of(*state_)));
}

std::vector<std::pair<std::string, Value>> Answer::values() const {
  const compiler::Names& names = state_->program->names;
  std::vector<std::pair<std::string, Value>> all;
  const auto add = [&](compiler::Declared variable, std::size_t position) {
    all.emplace_back(names.spell(variable), public_value(variable, position));
  };
  if (const auto* const shared = std::get_if<report::SharedValues>(&state_->answer)) {
    for (const auto& [variable, position] : shared->forced) add(variable, position);
    return all;
  }
  const runtime::Assignment& solution = solution_of(*state_);
  for (const compiler::Names::Run& run : names.runs()) {
    for (std::size_t i = 0; i < run.count; ++i)
      add(run.member(i), run.member(i).position_in(solution));
  }
  return all;
}

std::vector<std::pair<std::string, Value>> Answer::shown() const {
  std::vector<std::pair<std::string, Value>> all;
  for (const report::Exhibit& exhibit :
       report::shown_exhibits(*state_->program, solution_of(*state_))) {
    for (std::size_t i = 0; exhibit.is_derived && i < exhibit.size(); ++i) {
      if (type_of(exhibit.at(i)) != compiler::Type::null)
        all.emplace_back(exhibit.spell(i), to_public(exhibit.at(i)));
    }
  }
  return all;
}

std::vector<Literal> Answer::forced() const {
  std::vector<Literal> literals;
  if (const auto* const shared = std::get_if<report::SharedValues>(&state_->answer)) {
    for (const auto& [variable, position] : shared->forced) {
      if (variable.domain == nullptr)
        literals.push_back(runtime::Literal(variable.first, position == 0).number());
    }
  }
  return literals;
}

std::vector<Possible> Answer::possible() const {
  std::vector<Possible> all;
  if (const auto* const shared = std::get_if<report::SharedValues>(&state_->answer)) {
    for (const auto& [variable, positions] : shared->possible) {
      all.push_back({state_->program->names.spell(variable), {}});
      for (const std::size_t position : positions)
        all.back().values.push_back(public_value(variable, position));
    }
  }
  return all;
}

}  // namespace tsat
