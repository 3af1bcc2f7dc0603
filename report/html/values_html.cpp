#include <fmt/format.h>

#include "report/array_table.hpp"
#include "report/html/page_parts.hpp"
#include "report/illustration.hpp"

namespace tsat::report {
namespace {

/// The colour of each value, if a table has few and they repeat. The page's style sheet has them.
using Palette = std::map<std::string, std::size_t>;

Palette palette_of(const ArrayTable& table) {
  constexpr std::size_t colours = 12;
  std::map<std::string, std::size_t> counts;
  for (const auto& row : std::span(table.rows).subspan(table.has_heading ? 1 : 0)) {
    for (const Phrase& cell : std::span(row).subspan(table.key_columns)) {
      if (!cell.empty() && cell.parts().front().ink != Ink::faint) ++counts[cell.text()];
      if (counts.size() > colours) return {};
    }
  }
  Palette palette;
  const auto commonest = std::ranges::max_element(counts, {}, &Palette::value_type::second);
  if (counts.empty() || (!table.has_heading && commonest->second == 1)) return palette;
  // The commonest value, such as a day off, is grey, so that the others stand out.
  if (counts.size() > 1) palette[commonest->first] = 0;
  for (std::size_t next = 1; const auto& [value, count] : counts) {
    if (palette.try_emplace(value, next).second) ++next;
  }
  return palette;
}

// Paper cannot scroll, so there the type shrinks to fit the table's width in characters.
void write_grid(Output& out, const ArrayTable& table, const Palette& palette) {
  out << "<table style=\"--characters: " << table.width() << "\">\n";
  for (const auto& row : table.rows) {
    const bool is_heading = table.has_heading && &row == table.rows.data();
    out << (is_heading ? "<thead><tr>" : "<tr>");
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string text = row[c].text();
      if (is_heading || c < table.key_columns) {
        out << "<th>" << html_text(text);
      } else if (const auto colour = palette.find(text); colour != palette.end()) {
        out << "<td class=\"v" << colour->second << "\">" << html_text(text);
      } else {
        out << "<td>" << html_text(row[c]);
      }
    }
    out << (is_heading ? "</thead>\n" : "\n");
  }
  out << "</table>";
}

void write_table(Output& out, const ArrayTable& table) {
  constexpr std::size_t characters_on_paper = 125;
  const Palette palette = palette_of(table);
  constexpr std::size_t most_cells_to_repeat = 50'000;
  const bool is_one_block = table.width() <= characters_on_paper || !table.has_heading ||
                            table.rows.size() * table.rows.front().size() > most_cells_to_repeat;
  if (!table.legend.empty()) write_note(out, table.legend);
  write_grid(out << (is_one_block ? "<div class=\"wide\">" : "<div class=\"wide on-screen\">"),
             table, palette);
  out << "</div>";
  if (is_one_block) return;
  out << "<div class=\"wide on-paper\">";
  for (const ArrayTable& block : table.in_blocks(characters_on_paper))
    write_grid(out, block, palette);
  out << "</div>";
}

void write_array(Output& out, const Exhibit& array) {
  open_section(out, array.dimensions.size() > 1 ? "array broad" : "array", array.name);
  if (const auto table = tabulate(array, out.style().full)) {
    write_table(out, *table);
  } else {
    write_note(out, array.size() == 0 ? "It has no members."
                                      : fmt::format("{} of {} are true.", grouped(array.count_on()),
                                                    grouped(array.size())));
    out << "<ul class=\"on\">\n";
    for (std::size_t i = 0; i < array.size(); ++i) {
      if (array.is_on(i))
        out << "<li><code>" << html_text(array.spell(i, Quoting::where_needed)) << "</code></li>\n";
    }
    out << "</ul>";
  }
  out << "</section>\n";
}

void write_row(Output& out, std::string_view name, const compiler::Value& value) {
  const std::string text = cell_text(value);
  const bool is_boolean = type_of(value) == compiler::Type::boolean;
  out << "<tr><th>" << html_text(name) << "<td class=\""
      << (!is_boolean      ? "strong"
          : text == "true" ? "good"
                           : "faint")
      << "\">" << html_text(text) << '\n';
}

// Of many, those that are false are folded away below the rest.
void write_plain_variables(Output& out, const Names& names, const Assignment& solution,
                           const Illustrations& pictures) {
  std::vector<Declared> plain;
  for (const Names::Run& run : names.runs()) {
    for (std::size_t i = 0; run.kind != Names::Run::Kind::array && i < run.count; ++i)
      plain.push_back(run.member(i));
  }
  std::erase_if(plain, [&](Declared variable) { return any_shows(pictures, variable.first); });
  if (plain.empty()) return;
  const auto write_rows = [&](std::span<const Declared> variables) {
    out << "<table>\n";
    for (const Declared variable : variables)
      write_row(out, names.plain_name(variable.first),
                compiler::value_at(variable, variable.position_in(solution)));
    out << "</table>";
  };
  const auto off = std::ranges::stable_partition(plain, [&](Declared variable) {
    return plain.size() <= most_in_short_list || variable.domain != nullptr ||
           solution.value(variable.first);
  });
  open_section(out, "variables", "Variables");
  write_rows({plain.begin(), off.begin()});
  if (!off.empty()) {
    out << "<details><summary>" << grouped(off.size()) << " more are false</summary>";
    write_rows(off);
    out << "</details>";
  }
  out << "</section>\n";
}

void write_shown(Output& out, std::span<const Exhibit> exhibits) {
  bool is_open = false;
  for (const Exhibit& exhibit : exhibits) {
    if (!exhibit.dimensions.empty()) continue;
    if (!std::exchange(is_open, true)) out << "<section class=\"variables\"><table>\n";
    write_row(out, exhibit.name, exhibit.at(0));
  }
  if (is_open) out << "</table></section>\n";
  for (const Exhibit& exhibit : exhibits) {
    if (!exhibit.dimensions.empty()) write_array(out, exhibit);
  }
}

}  // namespace

void write_values_html(Output& out, const Program& program, const Assignment& solution) {
  if (!program.shows.empty()) {
    write_shown(out, shown_exhibits(program, solution));
    return;
  }
  const Illustrations pictures =
      illustrate(program, solution, out.fitting(SIZE_MAX, cells_on_page));
  for (const auto& picture : pictures) picture->write_html(out);
  write_plain_variables(out, program.names, solution, pictures);
  for (const Names::Run& run : program.names.runs()) {
    if (run.kind == Names::Run::Kind::array)
      write_array(out, Exhibit(program.names.array(run), solution));
  }
}

}  // namespace tsat::report
