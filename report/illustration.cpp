// The one place that knows which inputs have pictures.

#include "report/illustration.hpp"

#include "report/html/page_parts.hpp"
#include "report/html/pictures.hpp"
#include "report/text/laser_text.hpp"
#include "report/tree_rows.hpp"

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

class TreeIllustration final : public Illustration {
 public:
  template <typename Subject>
  TreeIllustration(const compiler::FeatureTree& tree, const Subject& subject)
      : tree_(tree), rows_(tree_rows(tree, subject)) {}

  void write_text(Output& out) const override {
    for (const Phrase& row : rows_) out << "  " << row << '\n';
  }
  void write_html(Output& out) const override {
    open_section(out, "features", "Selected features");
    out << R"(<pre class="scroll">)";
    for (const Phrase& row : rows_) out << html_text(row) << '\n';
    out << "</pre></section>\n";
  }
  bool shows_variable(Variable variable) const override { return tree_.has(variable); }

 private:
  const compiler::FeatureTree& tree_;
  std::vector<Phrase> rows_;
};

template <typename Picture, typename Figure, typename... Subject>
Illustrations add_each(Illustrations all, const Program& program, const Subject&... subject) {
  for (const compiler::Input& input : program.inputs) {
    if (const auto* const figure = std::get_if<std::shared_ptr<const Figure>>(&input.figure))
      all.push_back(std::make_unique<Picture>(**figure, subject...));
  }
  return all;
}

}  // namespace

bool illustrates_conflicts(const Program& program) {
  return std::ranges::any_of(program.inputs, [](const compiler::Input& input) {
    return std::holds_alternative<std::shared_ptr<const compiler::LaserBoard>>(input.figure);
  });
}

Illustrations illustrate(const Program& program, const Assignment& solution, std::size_t room) {
  return add_each<TreeIllustration, compiler::FeatureTree>(
      add_each<LaserIllustration, compiler::LaserBoard>({}, program, solution, room), program,
      solution);
}

Illustrations illustrate(const Program& program, const SharedValues& values) {
  return add_each<TreeIllustration, compiler::FeatureTree>({}, program, values);
}

Illustrations illustrate(const Explanation& conflict, std::span<const ConstraintId> shown,
                         std::size_t room) {
  return add_each<LaserIllustration, compiler::LaserBoard>({}, conflict.program(), conflict, shown,
                                                           room);
}

}  // namespace tsat::report
