#include <fmt/format.h>

#include "report/cycle_sketch.hpp"
#include "report/html/page_parts.hpp"
#include "report/html/pictures.hpp"
#include "report/illustration.hpp"
#include "report/outline.hpp"

namespace tsat::report {
namespace {

void write_rules(Output& out, const Explanation& explanation, const Outline& outline,
                 bool with_advice) {
  open_section(out, "rules", "The rules");
  if (with_advice && !explanation.advice().empty()) write_note(out, explanation.advice());
  out << "<ul class=\"scroll\">\n";
  outline.for_each_constraint([&](const ConstraintRow& row) {
    if (row.kind == ConstraintRow::Kind::single) {
      out << fmt::format(R"(<li data-by="{0}"><span class="reference">[{0}]</span>)",
                         explanation.place_of(row.id) + 1);
      write_origin(out, row.origin);
    } else if (row.kind == ConstraintRow::Kind::passes) {
      out << "<li><div><span class=\"label\">" << html_text(row.words) << "</span><small>"
          << html_text(place_text(row.origin)) << "</small></div>";
    } else {
      out << "<li class=\"faint\">" << html_text(row.words);
    }
    out << "</li>\n";
  });
  out << "</ul></section>\n";
}

void write_steps(Output& out, const Explanation& explanation, const Outline& outline) {
  open_section(out, "steps", "Why");
  out << R"(<p class="faint hint">Click a step, a rule or an arrow. The arrow keys, Page Up, Page Down, Home and End move among the steps.</p>)"
         "\n<div class=\"scroll\">\n";
  std::size_t depth = 0;
  std::size_t number = 0;
  const auto nest_to = [&](std::size_t wanted) {
    for (; depth < wanted; ++depth) out << "<div class=\"case\">\n";
    for (; depth > wanted; --depth) out << "</div>\n";
  };
  outline.for_each_step([&](const StepRow& row) {
    nest_to(row.depth);
    out << "<p class=\"step\"";
    if (row.by < runtime::background)
      out << " data-cites=\"" << explanation.place_of(row.by) + 1 << '"';
    out << "><span class=\"number\">" << ++number << ".</span> <span><span>" << html_text(row.claim)
        << "</span> <span>" << html_text(row.grounds) << "</span></span></p>\n";
  });
  nest_to(0);
  out << "</div></section>\n";
}

void write_scc(Output& out, const Explanation& explanation, const Outline& outline) {
  const std::vector<Variable> scc = explanation.scc();
  const auto shown = std::span(scc).first(out.fitting(scc.size(), rows_on_page));
  open_section(out, "scc", "The contradictory SCC");
  write_note(out, scc_summary(explanation.reason()) +
                      ". This cycle leads from a literal to its opposite and back.");
  write_cycle_svg(out << "<div class=\"scroll\">", explanation, outline.shown());
  out << "</div><details><summary>Its variables</summary><p>";
  for (const Variable variable : shown)
    out << "<code>" << html_text(short_spelling(explanation.program(), Literal(variable)))
        << "</code> ";
  write_rest(out << "</p>", scc.size() - shown.size());
  out << "</details></section>\n";
}

}  // namespace

void write_explanation_html(Output& out, const Explanation& explanation, bool with_advice) {
  Room room =
      out.style().full ? Room::unlimited() : Room{rows_on_page, rows_on_page, rows_on_page, 120};
  if (illustrates_conflicts(explanation.program())) room.citation = 0;
  const Outline outline(explanation, room);
  for (const std::string& caveat : explanation.caveats()) write_note(out, caveat, "warning");
  if (outline.is_abridged()) write_note(out, "This is abridged; --full shows all of it.");
  out << "<div class=\"conflict\">\n";
  if (explanation.reason().sum) write_sum_html(out, explanation);
  write_rules(out, explanation, outline, with_advice);
  if (!explanation.steps().empty()) write_steps(out, explanation, outline);
  for (const auto& picture :
       illustrate(explanation, outline.shown(), out.fitting(SIZE_MAX, cells_on_page)))
    picture->write_html(out);
  if (!explanation.reason().cycle.empty()) write_scc(out, explanation, outline);
  out << "</div>\n";
}

}  // namespace tsat::report
