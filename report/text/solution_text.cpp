#include "report/text/solution_text.hpp"

#include <fmt/format.h>

#include "report/array_table.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"
#include "report/text/conflict_text.hpp"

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

// A grid that is too wide is turned, or else cut into blocks of columns.
void write_table(Output& out, ArrayTable table) {
  const std::size_t room = out.style().width - 2;
  if (table.has_heading && table.key_columns == 1 && table.width() > room &&
      table.rows.size() < room) {
    if (ArrayTable turned = table.turned(); turned.width() <= room) table = std::move(turned);
  }
  for (const char* gap = ""; ArrayTable & block : table.in_blocks(room)) {
    Columns columns(out << std::exchange(gap, "\n"), 4, SIZE_MAX);
    for (auto& row : block.rows) columns.add(std::move(row));
    columns.flush();
  }
}

void write_true_members(Output& out, const Exhibit& array) {
  (out << "  ")
          .show(array.name, Ink::strong)
          .show(array.size() == 0 ? ": no members"
                                  : fmt::format(": {} of {} true", grouped(array.count_on()),
                                                grouped(array.size())),
                Ink::faint)
      << '\n';

  // Members along the last dimension share all of their spelling but the last index.
  const compiler::Dimension& last = array.dimensions.back();
  const std::size_t length = last.keys->size();
  const auto ending = [&](std::size_t i) {
    return printable(compiler::spell_key(last, i, Quoting::where_needed)) + "]\n";
  };
  constexpr std::size_t many_rows = 16;
  std::vector<std::string> endings(array.size() >= many_rows * length ? length : 0);
  for (std::size_t i = 0; i < endings.size(); ++i) endings[i] = ending(i);
  for (std::size_t first = 0; first < array.size(); first += length) {
    std::string start = array.spell(first, Quoting::where_needed);
    start.resize(start.size() - compiler::spell_key(last, 0, Quoting::where_needed).size() - 1);
    start = "    " + printable(start);
    for (std::size_t i = 0; i < length; ++i) {
      if (array.is_on(first + i)) out << start << (endings.empty() ? ending(i) : endings[i]);
    }
  }
}

void write_array(Output& out, const Exhibit& array) {
  auto table = tabulate(array, out.style().full);
  if (!table) {
    write_true_members(out, array);
    return;
  }
  (out << "  ")
          .show(array.name, Ink::strong)
          .show(table->legend.empty() ? "" : ": ", Ink::faint)
          .show(table->legend, Ink::faint)
      << '\n';
  write_table(out, std::move(*table));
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
  const bool is_long = !out.style().full && starts.back() > most_in_short_list;
  std::size_t off = 0;
  for (const Run& run : runs) {
    for (std::size_t i = 0; i < run.count; ++i) {
      const Setting setting{run.member(i), run.member(i).position_in(solution)};
      if (is_long && run.domain == nullptr && setting.position == 0) {
        ++off;
      } else {
        lines.write(setting);
      }
    }
  }
  note_rest(out, off, off == 1 ? ", which is false" : ", which are false");
}

// The same for a model with pictures, which may leave none of them to write.
void write_unpictured_variables(Output& out, const Program& program, std::span<const Run> runs,
                                const Assignment& solution, const Illustrations& pictures) {
  std::vector<Run> rest;
  for (const Run& run : runs) {
    for (std::size_t i = 0; i < run.count; ++i) {
      if (!any_shows(pictures, run.member(i).first))
        rest.push_back({.kind = run.kind,
                        .first = run.member(i).first,
                        .count = 1,
                        .start = 0,
                        .domain = run.domain});
    }
  }
  if (!rest.empty()) write_plain_variables(out << '\n', program, rest, solution);
}

void write_shown(Output& out, std::span<const Exhibit> exhibits) {
  for (auto exhibit = exhibits.begin(); exhibit != exhibits.end();) {
    out << '\n';
    if (!exhibit->dimensions.empty()) {
      write_array(out, *exhibit++);
      continue;
    }
    Columns columns(out, 2);
    for (; exhibit != exhibits.end() && exhibit->dimensions.empty(); ++exhibit)
      columns.add(
          {Phrase(std::string(exhibit->name)), Phrase(cell_text(exhibit->at(0)), Ink::strong)});
    columns.flush();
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
  if (!program.shows.empty()) {
    write_shown(out, shown_exhibits(program, solution));
    return;
  }
  const auto runs = program.names.runs();
  const Illustrations pictures =
      illustrate(program, solution, out.fitting(SIZE_MAX, cells_in_text));
  for (const auto& picture : pictures) picture->write_text(out << '\n');
  for (auto run = runs.begin(); run != runs.end();) {
    if (run->kind == Run::Kind::array) {
      const compiler::Array& array = program.names.array(*run++);
      if (std::ranges::none_of(pictures,
                               [&](const auto& picture) { return picture->shows(array); }))
        write_array(out << '\n', Exhibit(array, solution));
      continue;
    }
    const auto end = std::find_if(run, runs.end(),
                                  [](const Run& later) { return later.kind == Run::Kind::array; });
    if (pictures.empty()) {
      write_plain_variables(out << '\n', program, {run, end}, solution);
    } else {
      write_unpictured_variables(out, program, {run, end}, solution, pictures);
    }
    run = end;
  }
}

}  // namespace tsat::report
