#pragma once

#include "report/explanation.hpp"

namespace tsat::report {

/// The value that a checked configuration gives to a variable, and the line that says so.
struct CheckedValue {
  Setting setting;
  std::optional<std::uint32_t> line;
};

/// Visits each broken constraint with its variables, in order.
void for_each_broken(const Program& program, const Checked& checked, Control& control,
                     const std::function<void(const Origin&, std::vector<CheckedValue>)>& visit);

/// How many variables the file left out.
inline std::size_t missing_from(const Program& program, const Checked& checked) {
  return checked.file ? program.names.count() - checked.file->entries.size() : 0;
}

}  // namespace tsat::report
