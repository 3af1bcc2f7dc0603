#include "report/text/solution_text.hpp"

#include <fmt/format.h>

#include <numeric>

#include "report/array_table.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"

namespace tsat::report {
namespace {

using Run = Names::Run;

/// Writes `name  value` lines.
class ValueLines {
 public:
  /// The column is set by the first names and the last, so that millions are spelled only once.
  template <typename VariableAt>
  ValueLines(Output& out, const Program& program, std::size_t count, VariableAt variable_at)
      : out_(out), program_(program) {
    if (count > 0) column_ = display_width(name_of(variable_at(count - 1)));
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 5000); ++i)
      column_ = std::max(column_, display_width(name_of(variable_at(i))));
    column_ = std::min<std::size_t>(column_, 60);
  }

  Output& start(Declared variable) {
    std::string name = name_of(variable);
    std::size_t width = name.size();
    if (!is_plain_ascii(name)) width = display_width(name = printable(name));
    return (out_ << "  " << name).spaces(column_ + 2 - std::min(column_, width));
  }

  void write(Setting setting) {
    const auto [variable, position] = setting;
    if (variable.domain != nullptr) {
      start(variable).show(compiler::plain_text(variable.domain->values()->at(position)),
                           Ink::strong)
          << '\n';
      return;
    }
    if (index(variable.first) >= end_of_run_) learn_words(variable.first);
    start(variable) << endings_[position];
  }

 private:
  std::string name_of(Declared variable) const {
    return program_.names.spell(variable, Quoting::where_needed);
  }

  // The variables of one run all have the same words for true and false.
  void learn_words(Variable variable) {
    const Run& run = program_.names.run_of(variable);
    end_of_run_ = index(run.first) + run.count;
    for (const bool holds : {false, true}) {
      const compiler::Claim claim = program_.claim(Literal(variable, !holds));
      std::string& text = endings_[holds ? 1 : 0] = {};
      Output line([&](std::string_view piece) { text += piece; }, out_.style());
      // A noun's words go with the claim's own subject, and not with the variable's name.
      const std::string word =
          claim.noun.empty() ? claim.value : spell_value(Declared{variable}, holds ? 1 : 0);
      (line.show(word, holds ? Ink::good : Ink::faint) << '\n').flush();
    }
  }

  Output& out_;
  const Program& program_;
  std::size_t column_ = 0;
  std::size_t end_of_run_ = 0;
  std::array<std::string, 2> endings_;
};

// A grid that is too wide is cut into blocks of columns.
void write_table(Output& out, const ArrayTable& table) {
  constexpr std::size_t most_width = 160;
  std::vector<std::size_t> widths(table.rows.front().size());
  for (const auto& row : table.rows) {
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], row[c].width() + 2);
  }
  const auto keys = static_cast<std::ptrdiff_t>(table.key_columns);
  const bool fits = std::accumulate(widths.begin(), widths.end(), std::size_t{0}) <= most_width;
  const std::size_t room = fits ? SIZE_MAX : 96;
  for (std::ptrdiff_t begin = keys, end = keys; begin < std::ssize(widths); begin = end) {
    std::size_t used = std::accumulate(widths.begin(), widths.begin() + keys, std::size_t{0});
    for (; end < std::ssize(widths) && (end == begin || used + *(widths.begin() + end) <= room);
         ++end)
      used += *(widths.begin() + end);
    Columns columns(out << (begin > keys ? "\n" : ""), 4, SIZE_MAX);
    for (const auto& row : table.rows) {
      std::vector<Phrase> cells(row.begin(), row.begin() + keys);
      cells.insert(cells.end(), row.begin() + begin, row.begin() + end);
      columns.add(std::move(cells));
    }
    columns.flush();
  }
}

void write_true_members(Output& out, const Program& program, const compiler::Array& array,
                        const Assignment& solution) {
  const auto member = [&](std::size_t offset) {
    return id_at<Variable>(index(array.first) + offset);
  };
  std::size_t trues = 0;
  for (std::size_t offset = 0; offset < array.size(); ++offset)
    trues += solution.value(member(offset)) ? 1U : 0U;
  (out << "  ")
          .show(array.name, Ink::strong)
          .show(array.size() == 0
                    ? ": no members"
                    : fmt::format(": {} of {} true", grouped(trues), grouped(array.size())),
                Ink::faint)
      << '\n';

  // Members along the last dimension share all of their spelling but the last index.
  const compiler::Dimension& last = array.dimensions.back();
  const std::size_t length = last.keys->size();
  for (std::size_t first = 0; first < array.size(); first += length) {
    std::string start = short_spelling(program, Literal(member(first)));
    start.resize(start.size() - compiler::spell_key(last, 0, Quoting::where_needed).size() - 1);
    start = "    " + printable(start);
    for (std::size_t i = 0; i < length; ++i) {
      if (solution.value(member(first + i)))
        (out << start).show(compiler::spell_key(last, i, Quoting::where_needed)) << "]\n";
    }
  }
}

void write_array(Output& out, const Program& program, const compiler::Array& array,
                 const Assignment& solution) {
  const auto table = tabulate(array, solution);
  if (!table) {
    write_true_members(out, program, array, solution);
    return;
  }
  (out << "  ")
          .show(array.name, Ink::strong)
          .show(table->legend.empty() ? "" : ": ", Ink::faint)
          .show(table->legend, Ink::faint)
      << '\n';
  write_table(out, *table);
}

void write_plain_variables(Output& out, const Program& program, std::span<const Run> runs,
                           const Assignment& solution) {
  std::vector<std::size_t> starts{0};
  for (const Run& run : runs) starts.push_back(starts.back() + run.count);
  ValueLines lines(out, program, starts.back(), [&](std::size_t i) {
    const auto run =
        static_cast<std::size_t>(std::ranges::upper_bound(starts, i) - starts.begin()) - 1;
    return runs[run].member(i - starts[run]);
  });
  for (const Run& run : runs) {
    for (std::size_t i = 0; i < run.count; ++i)
      lines.write({run.member(i), run.member(i).position_in(solution)});
  }
}

}  // namespace

void write_values(Output& out, const Program& program, std::span<const Setting> settings) {
  ValueLines lines(out, program, settings.size(),
                   [&](std::size_t i) { return settings[i].variable; });
  for (const Setting setting : settings) lines.write(setting);
}

void write_values(Output& out, const Program& program, std::span<const Narrowed> variables) {
  ValueLines lines(out, program, variables.size(),
                   [&](std::size_t i) { return variables[i].variable; });
  for (const auto& [variable, positions] : variables) {
    lines.start(variable);
    for (const char* separator = ""; const std::size_t position : positions)
      (out << std::exchange(separator, variable.is_integer() ? ".." : ", "))
          .show(compiler::plain_text(variable.domain->values()->at(position)));
    out << '\n';
  }
}

void write_solution(Output& out, const Program& program, const Assignment& solution) {
  const auto runs = program.names.runs();
  const Illustrations pictures = illustrate(program, solution, out.style().full);
  for (const auto& picture : pictures) picture->write_text(out << '\n');
  for (auto run = runs.begin(); run != runs.end();) {
    if (run->kind == Run::Kind::array) {
      const compiler::Array& array = program.names.array(*run++);
      if (std::ranges::none_of(pictures,
                               [&](const auto& picture) { return picture->shows(array); }))
        write_array(out << '\n', program, array, solution);
      continue;
    }
    const auto end = std::find_if(run, runs.end(),
                                  [](const Run& later) { return later.kind == Run::Kind::array; });
    write_plain_variables(out << '\n', program, {run, end}, solution);
    run = end;
  }
}

}  // namespace tsat::report
