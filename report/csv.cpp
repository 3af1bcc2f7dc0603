// An answer for a spreadsheet.

#include "report/exhibits.hpp"
#include "report/explanation.hpp"
#include "report/formats.hpp"

namespace tsat::report {
namespace {

class Sheet {
 public:
  // A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
  Sheet& add(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const bool is_like_formula =
        start != std::string_view::npos &&
        std::string_view("=+-@").find(text[start]) != std::string_view::npos;
    std::string cell = is_like_formula ? "'" : "";
    for (std::size_t done = 0; done <= text.size();) {  // a cell keeps its line ends
      const std::size_t end = std::min(text.find('\n', done), text.size());
      cell.append(done == 0 ? "" : "\n").append(printable(text.substr(done, end - done)));
      done = end + 1;
    }
    return add_cell(cell);
  }
  Sheet& add_value(const compiler::Value& value) {
    return type_of(value) == compiler::Type::string ? add(cell_text(value))
                                                    : add_cell(cell_text(value));
  }
  void end_row() {
    text_ += '\n';
    is_row_empty_ = true;
  }
  // Excel reads UTF-8 as such only after a byte order mark.
  void write(Output& out) const {
    const bool is_ascii = std::ranges::all_of(text_, [](unsigned char c) { return c < 0x80; });
    out << (is_ascii ? "" : "\xEF\xBB\xBF") << text_;
  }

 private:
  Sheet& add_cell(std::string_view cell) {
    if (!std::exchange(is_row_empty_, false)) text_ += ',';
    const std::string_view quote =
        cell.find_first_of(",;\"\n") == std::string_view::npos ? "" : "\"";
    text_ += quote;
    for (const char c : cell) text_.append(c == '"' ? 2 : 1, c);
    text_ += quote;
    return *this;
  }

  std::string text_;
  bool is_row_empty_ = true;
};

void add_grid(Sheet& sheet, const Exhibit& array) {
  const compiler::List& rows = *array.dimensions[0].keys;
  const compiler::List& columns = *array.dimensions[1].keys;
  sheet.add(array.name);
  for (std::size_t c = 0; c < columns.size(); ++c) sheet.add_value(columns.at(c));
  sheet.end_row();
  for (std::size_t r = 0; r < rows.size(); ++r) {
    sheet.add_value(rows.at(r));
    for (std::size_t c = 0; c < columns.size(); ++c)
      sheet.add_value(array.at(r * columns.size() + c));
    sheet.end_row();
  }
}

void add_solution(Sheet& sheet, const Program& program, const Assignment& solution) {
  const auto runs = program.names.runs();
  std::vector<Exhibit> exhibits = shown_exhibits(program, solution);
  if (exhibits.empty() && runs.size() == 1 && runs.front().kind == Names::Run::Kind::array)
    exhibits.emplace_back(program.names.array(runs.front()), solution);
  if (exhibits.size() == 1 && exhibits.front().dimensions.size() == 2) {
    add_grid(sheet, exhibits.front());
    return;
  }
  sheet.add("variable").add("value").end_row();
  for (const Exhibit& exhibit : exhibits) {
    for (std::size_t i = 0; i < exhibit.size(); ++i)
      sheet.add(exhibit.spell(i, Quoting::where_needed)).add_value(exhibit.at(i)).end_row();
  }
  for (const Names::Run& run : runs.first(exhibits.empty() ? runs.size() : 0)) {
    for (std::size_t i = 0; i < run.count; ++i) {
      const Declared variable = run.member(i);
      sheet
          .add(run.kind == Names::Run::Kind::array
                   ? program.names.spell(variable, Quoting::where_needed)
                   : program.names.plain_name(run, variable.first))
          .add_value(compiler::value_at(variable, variable.position_in(solution)))
          .end_row();
    }
  }
}

}  // namespace

void write_csv(Output& out, const Program& program, const Answer& answer) {
  Sheet sheet;
  if (const auto* const solved = std::get_if<Solved>(&answer)) {
    add_solution(sheet, program, solved->solution.values);
  } else if (const auto* const failed = std::get_if<Unsatisfiable>(&answer); failed == nullptr) {
    sheet.add("UNKNOWN").end_row();
  } else {
    sheet.add("UNSATISFIABLE").add("rule").add("place").end_row();
    if (failed->conflict) {
      const Explanation conflict(program, *failed->conflict, out.control());
      conflict.describe(conflict.constraints(), Detail::filled,
                        [&](ConstraintId /*id*/, const Origin& origin) {
                          sheet.add(origin.label.value_or(""))
                              .add(rule_text(origin))
                              .add(place_text(origin))
                              .end_row();
                        });
    }
  }
  sheet.write(out);
}

}  // namespace tsat::report
