#include "report/json_goals.hpp"

#include "report/formats.hpp"
#include "report/goal_rows.hpp"
#include "report/json_list.hpp"
#include "report/json_values.hpp"

namespace tsat::report {
namespace {

void write_score(Output& out, runtime::Score score) {
  json_key(out, "value") << std::to_string(score.value);
  json_key(out, "bound") << std::to_string(score.bound);
}

void write_changes(Output& out, const Program& program, const Solved& solved) {
  const Configuration& near = *solved.near;
  write_json_string(json_key(out, "near") << R"({"file": )", near.file);
  write_score(out, solved.solution.scores.front());
  json_key(out, "only_in_file") << near.strangers;
  json_key(out, "only_in_model") << program.names.count() - near.entries.size() << '}';
  JsonList list(json_key(out, "changes"), one_a_line);
  for (const auto& [variable, from, to] : changes_in(solved)) {
    write_json_string(list.next() << R"({"variable": )", program.names.spell(variable));
    json_key(out, "from") << compiler::json_text(from);
    json_key(out, "to") << compiler::json_text(to) << '}';
  }
  list.end();
}

void write_reason(Output& out, const RefusalRow& refusal) {
  out << R"({"minimal": )" << json_truth(refusal.obstacle->is_minimal);
  constexpr std::array<std::string_view, 3> keys{"constraints", "wishes", "objectives"};
  for (const Role role : compiler::roles) {
    JsonList list(json_key(out, keys.at(index(role))), in_line);
    for (const RefusalRow::Opponent& opponent : refusal.opponents) {
      if (opponent.role == role) write_json_origin(list.next(), opponent.origin);
    }
    list.end();
  }
  out << '}';
}

}  // namespace

void write_json_scores(Output& out, const Program& program, const Solved& solved) {
  if (!has_goals(program, solved)) return;
  json_key(out, "optimal") << json_truth(solved.solution.is_optimal);
  JsonList list(json_key(out, "objectives"), one_a_line);
  for (const ObjectiveRow& row : objective_rows(program, solved, out.control())) {
    write_json_origin_fields(list.next(), row.origin);
    json_key(out, "sense") << (row.is_maximum ? R"("maximize")" : R"("minimize")");
    write_score(out, row.score);
    out << '}';
  }
  list.end();
  if (solved.near) write_changes(out, program, solved);
}

void write_json_wishes(Output& out, const Program& program, const Solved& solved) {
  JsonList list(json_key(out, "refused"), one_a_line);
  for (const RefusalRow& row :
       refusal_rows(program, solved, solved.solution.refused, out.control())) {
    write_json_origin_fields(list.next(), row.wish);
    if (row.weight > 0) json_key(out, "weight") << std::to_string(row.weight);
    if (row.obstacle != nullptr) write_reason(json_key(out, "reason"), row);
    out << '}';
  }
  list.end();
  if (!solved.solution.undecided.empty())
    write_json_origins(json_key(out, "undecided"), program, Role::wish, solved.solution.undecided);
}

}  // namespace tsat::report
