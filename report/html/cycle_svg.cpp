#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/cycle_sketch.hpp"
#include "report/html/markup.hpp"
#include "report/html/pictures.hpp"

namespace tsat::report {
namespace {

constexpr int node_height = 30;
constexpr int row_height = 66;
constexpr int column_gap = 84;
constexpr int margin = 30;
constexpr int character_width = 8;

class CycleDrawing {
 public:
  CycleDrawing(Output& out, const Explanation& conflict, std::span<const ConstraintId> shown)
      : out_(out),
        conflict_(conflict),
        shown_(shown),
        arrows_(sketch_cycle(conflict.reason(), 24)),
        rows_((arrows_.size() + 1) / 2) {
    for (const Arrow& arrow : arrows_)
      node_width_ = std::max(node_width_,
                             static_cast<int>(display_width(label(arrow))) * character_width + 24);
  }

  void write() {
    const int width = 2 * (node_width_ + margin) + column_gap;
    const int height = static_cast<int>(rows_ - 1) * row_height + node_height + 2 * margin;
    out_
        << fmt::format(
               R"(<svg class="cycle" role="img" aria-label="The cycle of implications" viewBox="0 0 {0} {1}" width="{0}" height="{1}">)",
               width, height)
        << '\n';
    for (std::size_t i = 0; i < arrows_.size(); ++i) write_arrow(i);
    for (std::size_t i = 0; i < arrows_.size(); ++i) write_node(i);
    out_ << "</svg>\n";
  }

 private:
  struct Point {
    int x;
    int y;
  };

  std::string label(const Arrow& arrow) const {
    return abridged_in_middle(short_spelling(conflict_.program(), arrow.from), 200);
  }

  Point centre(std::size_t node) const {
    const bool is_left = node < rows_;
    const auto row = static_cast<int>(is_left ? node : arrows_.size() - 1 - node);
    return {margin + node_width_ / 2 + (is_left ? 0 : node_width_ + column_gap),
            margin + node_height / 2 + row * row_height};
  }

  void write_node(std::size_t i) {
    const auto [x, y] = centre(i);
    const Literal literal = arrows_[i].from;
    out_
        << fmt::format(
               R"(<g class="node{}"><title>{}</title><rect x="{}" y="{}" width="{}" height="{}" rx="8"/><text x="{}" y="{}">{}</text></g>)",
               literal.variable() == arrows_.front().from.variable() ? " pivot" : "",
               html_text(short_spelling(conflict_.program(), literal)), x - node_width_ / 2,
               y - node_height / 2, node_width_, node_height, x, y, html_text(label(arrows_[i])))
        << '\n';
  }

  std::string numbers_of(const Arrow& arrow) const {
    std::set<std::size_t> numbers;
    for (const auto& edge :
         std::span(conflict_.reason().cycle).subspan(arrow.first, arrow.length())) {
      if (std::ranges::binary_search(shown_, edge.by))
        numbers.insert(conflict_.place_of(edge.by) + 1);
    }
    return fmt::format("{}", fmt::join(numbers, " "));
  }

  void write_arrow(std::size_t i) {
    const Arrow& arrow = arrows_[i];
    Point from = centre(i);
    Point to = centre((i + 1) % arrows_.size());
    const bool is_vertical = from.x == to.x;
    const int sign = (is_vertical ? to.y > from.y : to.x > from.x) ? 1 : -1;
    Point heading = is_vertical ? Point{0, sign} : Point{sign, 0};  // as the arrow arrives
    if (is_vertical) {
      from.y += sign * node_height / 2;
    } else {
      from.x += sign * node_width_ / 2;
      if (from.y != to.y) heading = {0, -1};      // an odd cycle turns a corner at the bottom
      if (rows_ == 1) from.y = to.y += 6 * sign;  // keeps the two arrows between its nodes apart
    }
    to = {to.x - heading.x * node_width_ / 2, to.y - heading.y * node_height / 2};
    const auto barb = [&](int side) {
      return fmt::format("{} {}", to.x - 8 * heading.x + side * heading.y,
                         to.y - 8 * heading.y + side * heading.x);
    };
    const std::string paths = fmt::format(
        R"(<path d="M{0} {1}H{2}V{3}"/><path d="M{4}L{2} {3}L{5}"/><path class="reach" d="M{0} {1}H{2}V{3}"/>)",
        from.x, from.y, to.x, to.y, barb(5), barb(-5));
    const Point place = is_vertical ? Point{from.x + 10, (from.y + to.y) / 2}
                                    : Point{from.x + sign * column_gap / 2, from.y + sign * 14};
    const bool is_fold = arrow.length() > 1;
    out_ << fmt::format(R"(<g class="edge{}{}" data-by="{}">{}<text x="{}" y="{}">{}</text></g>)",
                        is_fold ? " fold" : "", is_vertical ? "" : " across", numbers_of(arrow),
                        paths, place.x, place.y,
                        is_fold ? counted(arrow.length(), "step")
                                : conflict_.reference(conflict_.reason().cycle[arrow.first].by))
         << '\n';
  }

  Output& out_;
  const Explanation& conflict_;
  std::span<const ConstraintId> shown_;
  std::vector<Arrow> arrows_;
  std::size_t rows_;
  int node_width_ = 110;
};

}  // namespace

void write_cycle_svg(Output& out, const Explanation& conflict,
                     std::span<const ConstraintId> shown) {
  CycleDrawing(out, conflict, shown).write();
}

}  // namespace tsat::report
