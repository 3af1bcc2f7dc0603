#include "report/formats.hpp"
#include "report/headline.hpp"
#include "report/html/assets.hpp"
#include "report/html/page_parts.hpp"

namespace tsat::report {
namespace {

void write_headline(Output& out, const Headline& headline) {
  std::string verdict(headline.verdict);
  std::transform(verdict.begin() + 1, verdict.end(), verdict.begin() + 1,
                 [](char c) { return c == ' ' ? c : static_cast<char>(c - 'A' + 'a'); });
  out << "<header><h1>"
      << html_text(Phrase(verdict, headline.ink)
                       .add(headline.detail.empty() ? "" : ": ")
                       .add(headline.detail))
      << "</h1></header>\n";
}

void write_repair(Output& out, const Program& program, const Repaired& repaired) {
  Constraints dropped;
  for (const runtime::Drop& drop : repaired.repair.drops) dropped.push_back(drop.constraint);
  write_origins_html(out, program, Role::constraint, dropped, "drops broad", "To drop");
  const std::size_t rest = for_each_conflict(
      program, repaired.repair.drops, out.fitting(SIZE_MAX, 50), out.control(),
      [&](const Explanation& conflict, const Phrase& title) {
        write_explanation_html(out << "<h2>" << html_text(title) << "</h2>\n", conflict, false);
      });
  write_rest(out, rest);
  if (!repaired.rest) return;
  if (!dropped.empty()) out << "<h2>A solution of the rest</h2>\n";
  write_solved_html(out, program, *repaired.rest);
}

void write_body(Output& out, const Program& program, const Answer& answer) {
  const auto explanation = explanation_of(program, answer, out.control());
  write_headline(out, headline_of(program, answer, explanation));
  out << "<main>\n";
  if (explanation)
    write_explanation_html(out, *explanation, !std::holds_alternative<Unrepairable>(answer));
  if (const auto* const solved = std::get_if<Solved>(&answer))
    write_solved_html(out, program, *solved);
  if (const auto* const free = std::get_if<NotForced>(&answer))
    write_values_html(out, program, free->solution.values);
  if (const auto* const repaired = std::get_if<Repaired>(&answer))
    write_repair(out, program, *repaired);
  out << "</main>\n";
}

}  // namespace

void write_html(Output& out, const Program& program, const Answer& answer) {
  // Only the page's own text is searched for slots, so nothing of the user's can pass for one.
  std::string_view page = assets::page;
  const auto write_up_to = [&](std::string_view slot) -> Output& {
    out << page.substr(0, page.find(slot));
    page.remove_prefix(page.find(slot) + slot.size());
    return out;
  };
  write_up_to("{{title}}") << html_text(program.inputs.empty() ? "a model"
                                                               : program.inputs.front().name);
  write_up_to("{{style}}") << assets::style;
  write_body(write_up_to("{{body}}"), program, answer);
  write_up_to("{{script}}") << assets::script;
  out << page;
}

}  // namespace tsat::report
