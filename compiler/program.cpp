#include "compiler/program.hpp"

#include <algorithm>

namespace tsat::compiler {

std::size_t Program::count(Role role) const {
  if (role == Role::objective) return aims.size() - (weights.empty() ? 0 : 1);
  return (role == Role::wish ? wishes : formula).constraints();
}

std::int64_t Program::weight_of(ConstraintId wish) const {
  const auto found = weights.find(wish);
  return found == weights.end() ? 0 : found->second;
}

const Input& Program::input_of(Role role, ConstraintId id) const {
  return *std::prev(std::ranges::upper_bound(
      inputs, id, {}, [&](const Input& input) { return input.first(role); }));
}

Claim Program::claim(Literal literal) const {
  for (const Input& input : inputs) {
    if (auto own = input.origins->claim(*this, literal)) return std::move(*own);
  }
  const auto [subject, relation, position] = names.meaning(literal);
  return {"", names.spell(subject, Quoting::where_needed),
          spell_value(subject, position, Quoting::where_needed),
          subject.domain != nullptr ? std::optional(relation) : std::nullopt};
}

Buffer<Variable> Program::shown_variables() const {
  Buffer<Variable> shown;
  for (std::size_t v = 0; v < formula.user_variables(); ++v) {
    if (!names.is_hidden(id_at<Variable>(v))) shown.push_back(id_at<Variable>(v));
  }
  return shown;
}

runtime::Constraints Program::constraints_of(const Input& input) const {
  const std::size_t end = &input == &inputs.back() ? formula.constraints()
                                                   : index((&input + 1)->first(Role::constraint));
  runtime::Constraints ids;
  for (std::size_t c = index(input.first(Role::constraint)); c < end; ++c)
    ids.push_back(id_at<ConstraintId>(c));
  return ids;
}

void Program::describe(Role role, std::span<const ConstraintId> ids, Detail detail,
                       Control& control,
                       const std::function<void(ConstraintId, const Origin&)>& visit,
                       Circuit* formulas) const {
  while (!ids.empty()) {
    const Input& input = input_of(role, ids.front());
    const auto end = std::ranges::partition_point(
        ids, [&](ConstraintId id) { return &input_of(role, id) == &input; });
    input.origins->describe(
        {*this, role, input.first(role), {ids.begin(), end}, detail, control, visit, formulas});
    ids = {end, ids.end()};
  }
}

}  // namespace tsat::compiler
