#include <fmt/format.h>

#include "report/array_table.hpp"
#include "report/cycle_sketch.hpp"
#include "report/formats.hpp"
#include "report/goal_rows.hpp"
#include "report/html/assets.hpp"
#include "report/html/markup.hpp"
#include "report/html/pictures.hpp"
#include "report/illustration.hpp"
#include "report/outline.hpp"

namespace tsat::report {
namespace {

class PageBody {
 public:
  PageBody(Output& out, const Program& program)
      : out_(out), program_(program), room_(out.style().full ? SIZE_MAX : 3000) {}

  void write(const Answer& answer) {
    if (const auto* const solved = std::get_if<Solved>(&answer)) {
      write_solved(*solved);
    } else if (const auto* const failed = std::get_if<Unsatisfiable>(&answer); failed == nullptr) {
      headline("Unknown", "warning", "the run was stopped before it had an answer");
    } else if (failed->conflict) {
      write_conflict(Explanation(program_, *failed->conflict, out_.control(), failed->assumed));
    } else {
      headline("Unsatisfiable", "bad", "the constraints cannot all hold");
    }
  }

 private:
  void headline(std::string_view verdict, std::string_view ink, std::string_view detail) {
    out_ << fmt::format("<header><h1><span class=\"{}\">{}</span>: {}</h1></header>\n", ink,
                        verdict, detail);
  }
  void open_section(std::string_view id, std::string_view title) {
    out_ << fmt::format("<section id=\"{}\"><h2>{}</h2>\n", id, title);
  }
  void note(std::string_view text, std::string_view ink = "faint") {
    out_ << fmt::format("<p class=\"{}\">{}</p>\n", ink, html_text(text));
  }

  void write_origin(const Origin& origin) {
    out_ << "<div><code>" << html_text(abridged(origin.text, out_.style().full ? SIZE_MAX : 2000))
         << "</code>";
    if (origin.label) out_ << "<span class=\"label\">" << html_text(*origin.label) << "</span>";
    if (!origin.note.empty())
      out_ << "<span class=\"warning\">" << html_text(origin.note) << "</span>";
    const std::string place = origin.citation == Origin::Citation::file
                                  ? std::string(origin.file)
                                  : fmt::format("{}:{}", origin.file, origin.position.line);
    out_ << "<small>" << html_text(place) << (origin.bindings.empty() ? "" : " with ")
         << html_text(loop_values_text(origin)) << "</small></div>";
  }

  void write_conflict(const Explanation& conflict) {
    const Outline outline(conflict, {room_, room_});
    headline("Unsatisfiable", "bad", html_text(conflict.summary()));
    for (const std::string& caveat : conflict.caveats()) note(caveat, "warning");
    if (outline.is_abridged()) note("This page is abridged; --full shows all of it.");
    out_ << "<main class=\"conflict\">\n";
    if (conflict.reason().sum) write_sum_html(out_, conflict);
    write_constraints(conflict, outline);
    if (!conflict.steps().empty()) write_steps(conflict, outline);
    for (const auto& picture : illustrate(conflict, outline.shown(), out_.style().full))
      picture->write_html(out_);
    if (!conflict.reason().cycle.empty()) write_scc(conflict, outline);
    out_ << "</main>\n";
  }

  void write_constraints(const Explanation& conflict, const Outline& outline) {
    open_section("constraints", "The constraints");
    out_ << "<ul class=\"scroll\">\n";
    outline.for_each_constraint([&](const ConstraintRow& row) {
      if (!row.omission.empty()) {
        out_ << "<li class=\"faint\">" << html_text(row.omission) << "</li>\n";
        return;
      }
      out_ << fmt::format(R"(<li id="c{0}" data-by="{0}"><span class="reference">[{0}]</span>)",
                          conflict.place_of(row.id) + 1);
      write_origin(row.origin);
      out_ << "</li>\n";
    });
    out_ << "</ul></section>\n";
  }

  void write_steps(const Explanation& conflict, const Outline& outline) {
    open_section("steps", "Why");
    out_ << "<p class=\"faint\" id=\"keys\" hidden>Click a step, or use the arrow keys.</p>\n<div "
            "class=\"scroll\">\n";
    std::size_t depth = 0;
    const auto nest_to = [&](std::size_t wanted) {
      for (; depth < wanted; ++depth) out_ << "<div class=\"case\">\n";
      for (; depth > wanted; --depth) out_ << "</div>\n";
    };
    outline.for_each_step([&](const StepRow& row) {
      nest_to(row.depth);
      out_ << "<p class=\"step\"";
      if (row.by < runtime::background)
        out_ << " data-cites=\"" << conflict.place_of(row.by) + 1 << '"';
      out_ << "><span>" << html_text(row.claim) << "</span> <span>" << html_text(row.grounds)
           << "</span></p>\n";
    });
    nest_to(0);
    out_ << "</div></section>\n";
  }

  void write_scc(const Explanation& conflict, const Outline& outline) {
    const std::vector<Variable> scc = conflict.scc();
    const std::span members(scc);
    open_section("scc", "The contradictory SCC");
    note(scc_summary(conflict.reason()) +
         ". This cycle leads from a literal to its negation and back.");
    out_ << "<div class=\"scroll\">";
    write_cycle_svg(out_, conflict, outline.shown());
    out_ << "</div><details><summary>Its variables</summary><p>";
    for (const Variable variable : members.first(std::min(members.size(), room_))) {
      out_ << "<code>" << html_text(short_spelling(program_, Literal(variable))) << "</code> ";
    }
    if (members.size() > room_) out_ << "and " << grouped(members.size() - room_) << " more";
    out_ << "</p></details></section>\n";
  }

  void write_solved(const Solved& solved) {
    const Solution& solution = solved.solution;
    headline("Satisfiable", "good",
             solution.scores.empty() ? "here is a solution" : optimality_in_words(solved));
    out_ << "<main class=\"solution\">\n";
    for (const ObjectiveRow& row : objective_rows(program_, solved, out_.control()))
      note(fmt::format("{}: {}, {}", abridged(row.title(), 200), signed_grouped(row.score.value),
                       row.standing()),
           "strong");
    if (solved.near) note("Changed: " + summary_of_changes(solved), "strong");
    for (const auto& picture : illustrate(program_, solution.values, out_.style().full))
      picture->write_html(out_);
    write_plain_variables(solution.values);
    for (const Names::Run& run : program_.names.runs()) {
      if (run.kind == Names::Run::Kind::array) write_array(run, solution.values);
    }
    write_wishes("constraints", "Refused wishes", solution.refused);
    write_wishes("undecided", "Wishes that were undecided when the run was stopped",
                 solution.undecided);
    out_ << "</main>\n";
  }

  void write_wishes(std::string_view id, std::string_view title,
                    std::span<const ConstraintId> wishes) {
    if (wishes.empty()) return;
    open_section(id, title);
    out_ << "<ul>\n";
    program_.describe(Role::wish, wishes, Detail::words, out_.control(),
                      [&](ConstraintId /*id*/, const Origin& origin) {
                        out_ << "<li>";
                        write_origin(origin);
                        out_ << "</li>\n";
                      });
    out_ << "</ul></section>\n";
  }

  void write_plain_variables(const Assignment& solution) {
    bool is_open = false;
    for (const Names::Run& run : program_.names.runs()) {
      for (std::size_t i = 0; run.kind != Names::Run::Kind::array && i < run.count; ++i) {
        if (!std::exchange(is_open, true)) out_ << "<section><h2>Variables</h2><table>\n";
        const std::size_t position = run.member(i).position_in(solution);
        out_ << "<tr><th>" << html_text(program_.names.plain_name(run, run.member(i).first));
        if (run.domain != nullptr) {
          out_ << "<td class=\"strong\">"
               << html_text(compiler::plain_text(run.domain->values()->at(position))) << '\n';
        } else {
          out_ << (position != 0 ? "<td class=\"good\">true\n" : "<td class=\"faint\">false\n");
        }
      }
    }
    if (is_open) out_ << "</table></section>\n";
  }

  void write_array(const Names::Run& run, const Assignment& solution) {
    const compiler::Array& array = program_.names.array(run);
    out_ << "<section><h2><code>" << html_text(array.name) << "</code></h2>\n";
    if (const auto table = tabulate(array, solution)) {
      if (!table->legend.empty()) note(table->legend);
      write_table(*table);
    } else {
      out_ << "<p>These members are true:\n";
      for (std::size_t v = index(run.first); v < index(run.first) + run.count; ++v) {
        if (solution.value(id_at<Variable>(v)))
          out_ << "<code>" << html_text(short_spelling(program_, Literal(id_at<Variable>(v))))
               << "</code>\n";
      }
      out_ << "</p>";
    }
    out_ << "</section>\n";
  }

  void write_table(const ArrayTable& table) {
    out_ << "<div class=\"wide\"><table>\n";
    for (const auto& row : table.rows) {
      const bool is_heading = table.has_heading && &row == table.rows.data();
      out_ << "<tr>";
      for (std::size_t c = 0; c < row.size(); ++c)
        out_ << (is_heading || c < table.key_columns ? "<th>" : "<td>") << html_text(row[c]);
      out_ << '\n';
    }
    out_ << "</table></div>";
  }

  Output& out_;
  const Program& program_;
  std::size_t room_;
};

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
  PageBody(write_up_to("{{body}}"), program).write(answer);
  write_up_to("{{script}}") << assets::script;
  out << page;
}

}  // namespace tsat::report
