// The parts that pages are made of.
#pragma once

#include "report/explanation.hpp"
#include "report/html/markup.hpp"

namespace tsat::report {

constexpr std::size_t rows_on_page = 3000;

inline void open_section(Output& out, std::string_view kind, std::string_view title) {
  out << "<section class=\"" << kind << "\"><h2>" << html_text(title) << "</h2>\n";
}

inline void write_note(Output& out, std::string_view text, std::string_view ink = "faint") {
  out << "<p class=\"" << ink << "\">" << html_text(text) << "</p>\n";
}

/// Says how many more there are, if any.
inline void write_rest(Output& out, std::size_t rest) {
  if (rest > 0) write_note(out, "… " + grouped(rest) + " more; --full shows all");
}

/// Its label, its rule and its place, and then some more markup.
inline void write_origin(Output& out, const Origin& origin, std::string_view more = {}) {
  out << "<div>";
  if (origin.label) out << "<span class=\"label\">" << html_text(*origin.label) << "</span>";
  out << "<code>" << html_text(abridged(rule_text(origin), out.fitting(SIZE_MAX, 2000)))
      << "</code>";
  if (!origin.note.empty())
    out << "<span class=\"warning\">" << html_text(origin.note) << "</span>";
  out << "<small>" << html_text(origin.file);
  if (origin.citation != Origin::Citation::file) out << ':' << std::size_t{origin.position.line};
  out << "</small>" << more << "</div>";
}

/// A section that lists constraints or wishes, as far as there is room.
void write_origins_html(Output& out, const Program& program, Role role,
                        std::span<const ConstraintId> ids, std::string_view kind,
                        std::string_view title);

/// The sections of a conflict or a reason, in a block whose parts light each other up.
void write_explanation_html(Output& out, const Explanation& explanation, bool with_advice);

void write_values_html(Output& out, const Program& program, const Assignment& solution);
/// The objectives, the changes, the values and the wishes.
void write_solved_html(Output& out, const Program& program, const Solved& solved);

}  // namespace tsat::report
