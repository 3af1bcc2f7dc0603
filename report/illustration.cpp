// The one place that knows which inputs have pictures.

#include "report/illustration.hpp"

#include "report/html/pictures.hpp"
#include "report/text/laser_text.hpp"

namespace tsat::report {
namespace {

class LaserIllustration final : public Illustration {
 public:
  template <typename... Subject>
  explicit LaserIllustration(const compiler::LaserBoard& board, const Subject&... subject)
      : first_variable_(board.first_variable), view_(board, subject...) {}

  void write_text(Output& out) const override { write_laser_view(out, view_); }
  void write_html(Output& out) const override { write_laser_section(out, view_); }
  bool shows(const compiler::Array& array) const override {
    return array.first == first_variable_ && array.name == "vertical" && view_.cut_note().empty();
  }

 private:
  Variable first_variable_;
  LaserView view_;
};

template <typename... Subject>
Illustrations illustrate_each_input(const Program& program, const Subject&... subject) {
  Illustrations all;
  for (const compiler::Input& input : program.inputs) {
    if (const auto* const board =
            std::get_if<std::shared_ptr<const compiler::LaserBoard>>(&input.figure))
      all.push_back(std::make_unique<LaserIllustration>(**board, subject...));
  }
  return all;
}

}  // namespace

bool has_illustrations(const Program& program) {
  return std::ranges::any_of(
      program.inputs, [](const compiler::Input& input) { return input.figure.index() != 0; });
}

Illustrations illustrate(const Program& program, const Assignment& solution, std::size_t room) {
  return illustrate_each_input(program, solution, room);
}

Illustrations illustrate(const Explanation& conflict, std::span<const ConstraintId> shown,
                         std::size_t room) {
  return illustrate_each_input(conflict.program(), conflict, shown, room);
}

}  // namespace tsat::report
