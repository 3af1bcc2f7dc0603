#include <fmt/format.h>

#include <ranges>

#include "report/html/markup.hpp"
#include "report/html/pictures.hpp"
#include "report/sum_outline.hpp"
#include "report/sum_parts.hpp"

namespace tsat::report {
namespace {

using Side = SumLine::Side;

void write_lines(Output& out, std::span<const SumLine> lines) {
  out << "<ul>\n";
  for (const SumLine& line : lines) {
    out << "<li><span>";
    if (line.amount > 0) out << "<span class=\"strong\">" << grouped(line.amount) << "</span> ";
    out << html_text(line.who) << "</span> <small>" << html_text(line.place)
        << (line.place.empty() || line.shares.empty() ? "" : ", ") << html_text(line.shares)
        << "</small></li>\n";
  }
  out << "</ul>";
}

void write_block(Output& out, std::string_view kind, std::size_t amount, std::size_t whole,
                 std::string_view title) {
  out << fmt::format(R"(<div class="{}" style="height: {:.2f}%" title="{}">{}</div>)", kind,
                     100 * static_cast<double>(amount) / static_cast<double>(whole),
                     html_text(title), grouped(amount));
}

}  // namespace

void write_sum_html(Output& out, const Explanation& conflict) {
  const auto& sum = conflict.reason().sum;
  if (!sum) return;
  const Totals totals = totals_of(*sum);
  const std::vector<SumLine> lines = outline_sum(conflict, out.style().full);
  const auto on = [&](Side side) {
    return std::span<const SumLine>(std::ranges::equal_range(lines, side, {}, &SumLine::side));
  };
  const auto write_side = [&](Side side, std::size_t total) {
    out << fmt::format("<div><h3>{} {}</h3>", grouped(total), name_of(side));
    write_lines(out, on(side));
    out << "</div>\n";
  };

  out << "<section class=\"sum\"><h2>The sum</h2>\n<div class=\"totals\">\n";
  write_side(Side::needed, totals.needed);
  for (const Side side : {Side::needed, Side::possible}) {
    out << "<div class=\"bar\">";
    for (const SumLine& line : std::views::reverse(on(side)))  // from the bottom up
      write_block(out, name_of(side), line.amount, totals.needed, line.who);
    if (side == Side::possible)
      write_block(out, "short", totals.needed - totals.possible, totals.needed, "short");
    out << "</div>\n";
  }
  write_side(Side::possible, totals.possible);
  out << "</div>\n";
  for (const Side side : {Side::ruled_out, Side::tied}) {
    if (on(side).empty()) continue;
    out << "<p class=\"faint\">" << (side == Side::tied ? "Tied by" : "Ruled out") << "</p>";
    write_lines(out, on(side));
  }
  std::string advice = sum_advice(conflict);
  std::ranges::replace(advice, '\n', ' ');
  out << "<p class=\"strong\">" << html_text(advice) << "</p></section>\n";
}

}  // namespace tsat::report
