#include "report/text/solution_text.hpp"

#include <fmt/format.h>

#include "report/array_table.hpp"
#include "report/illustration.hpp"
#include "report/text/columns.hpp"

namespace tsat::report {
namespace {

using Run = Names::Run;

// The column is set by the first names and the last, so that millions are spelled only once.
template <typename LiteralAt>
void write_value_lines(Output& out, const Program& program, std::size_t count,
                       LiteralAt literal_at) {
  const auto name_at = [&](std::size_t i) {
    return short_spelling(program, Literal(literal_at(i).variable()));
  };
  std::size_t column = count == 0 ? 0 : display_width(name_at(count - 1));
  for (std::size_t i = 0; i < std::min<std::size_t>(count, 5000); ++i)
    column = std::max(column, display_width(name_at(i)));
  column = std::min<std::size_t>(column, 60);

  const auto ending = [&](Literal literal, Ink ink) {
    const compiler::Claim claim = program.claim(literal);
    std::string text;
    Output line([&](std::string_view piece) { text += piece; }, out.style());
    // A noun's words go with the claim's own subject, and not with the variable's name.
    (line.show(claim.noun.empty()   ? claim.value
               : literal.negative() ? "false"
                                    : "true",
               ink)
     << '\n')
        .flush();
    return text;
  };
  std::array<std::string, 2> endings;
  std::size_t end_of_run = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (const Literal positive(literal_at(i).variable());
        index(positive.variable()) >= end_of_run) {
      const Run& run = program.names.run_of(positive.variable());
      end_of_run = index(run.first) + run.count;
      endings = {ending(positive, Ink::good), ending(~positive, Ink::faint)};
    }
    std::string name = name_at(i);
    std::size_t width = name.size();
    if (!is_plain_ascii(name)) width = display_width(name = printable(name));
    (out << "  " << name).spaces(column + 2 - std::min(column, width))
        << endings[literal_at(i).negative() ? 1 : 0];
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
          .show(fmt::format(": {} of {} true", grouped(trues), grouped(array.size())), Ink::faint)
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
  auto table = tabulate(array, solution);
  if (!table) {
    write_true_members(out, program, array, solution);
    return;
  }
  (out << "  ")
          .show(array.name, Ink::strong)
          .show(table->legend.empty() ? "" : ": ", Ink::faint)
          .show(table->legend, Ink::faint)
      << '\n';
  Columns columns(out, 4, SIZE_MAX);
  for (auto& row : table->rows) columns.add(std::move(row));
  columns.flush();
}

}  // namespace

void write_values(Output& out, const Program& program, std::span<const Literal> literals) {
  write_value_lines(out, program, literals.size(), [&](std::size_t i) { return literals[i]; });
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
    out << '\n';
    const std::size_t first = index(run->first);
    std::size_t count = 0;
    for (; run != runs.end() && run->kind != Run::Kind::array; ++run) count += run->count;
    write_value_lines(out, program, count,
                      [&](std::size_t i) { return solution.literal(id_at<Variable>(first + i)); });
  }
}

}  // namespace tsat::report
