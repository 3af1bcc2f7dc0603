#pragma once

#include <string>

#include "report/answer.hpp"
#include "report/output.hpp"

namespace tsat::report {

void write_json_string(Output& out, std::string_view text);

/// The key `shown`, after a comma, if any `show` derives a value.
void write_json_shown(Output& out, const Program& program, const Assignment& solution);

/// Writes the JSON object that gives variables their values, with arrays nested by index.
class JsonValues {
 public:
  /// With `remember`, the text between the values is kept, which makes later solutions cheap.
  explicit JsonValues(const Names& names, bool remember = false)
      : names_(names), remember_(remember) {}

  void write(Output& out, const Assignment& solution);
  /// Only these variables, which are in order.
  void write(Output& out, std::span<const Setting> settings) const;
  void write(Output& out, std::span<const Narrowed> variables) const;

 private:
  const Names& names_;
  bool remember_;
  std::vector<std::string> pieces_;  // before each variable's value, and after the last
};

}  // namespace tsat::report
