#include "report/broken_values.hpp"

namespace tsat::report {

void for_each_broken(const Program& program, const Checked& checked, Control& control,
                     const std::function<void(const Origin&, std::vector<CheckedValue>)>& visit) {
  if (!checked.values) return;
  tsl::robin_map<Variable, std::uint32_t> lines;
  if (checked.file) {
    for (const Configuration::Entry& entry : checked.file->entries)
      lines[entry.variable.first] = entry.place.line;
  }
  const Reason no_reasoning;
  const Explanation model(program, no_reasoning, control);
  model.describe(checked.broken, Detail::filled, [&](ConstraintId id, const Origin& origin) {
    std::vector<CheckedValue> values;
    for (const Declared variable : model.variables_of(id)) {
      const auto line = lines.find(variable.first);
      values.push_back({{variable, variable.position_in(*checked.values)},
                        line != lines.end() ? std::optional(line->second) : std::nullopt});
    }
    visit(origin, std::move(values));
  });
}

}  // namespace tsat::report
