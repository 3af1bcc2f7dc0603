#pragma once

#include "report/json_values.hpp"

namespace tsat::report {

/// Writes solutions one after another, as they are found.
class SolutionStream {
 public:
  enum class Layout : std::uint8_t { tables, lines, json, dimacs };
  /// Why there are no more.
  enum class Ending : std::uint8_t { exhausted, limit, stopped };

  SolutionStream(Output& out, const Program& program, Layout layout, Control& control)
      : out_(out),
        program_(program),
        layout_(layout),
        control_(control),
        json_(program.names, true) {}

  void add(const Assignment& solution, std::span<const ConstraintId> refused);
  void end(Ending ending);

 private:
  void write_line(const Assignment& solution);
  void describe_wishes();
  void write_refused(std::span<const ConstraintId> refused, std::string_view before,
                     std::string_view between);

  Output& out_;
  const Program& program_;
  Layout layout_;
  Control& control_;
  JsonValues json_;
  std::vector<std::string> wishes_;     // each as this layout writes it
  std::vector<std::string> spellings_;  // each after a space
  std::size_t count_ = 0;
};

}  // namespace tsat::report
