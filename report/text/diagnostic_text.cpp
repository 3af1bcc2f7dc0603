#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/formats.hpp"

namespace tsat::report {
namespace {

// What comes before the span, what is underlined, and what follows.
std::array<std::string, 3> cut_line(const compiler::Diagnostic& diagnostic) {
  const std::string_view line = diagnostic.line;
  const std::size_t begin = diagnostic.span.begin - diagnostic.line_begin;
  const std::size_t end =
      std::min<std::size_t>(diagnostic.span.end - diagnostic.line_begin, line.size());
  return {compiler::abridged_at_start(line.substr(0, begin), 80),
          compiler::abridged(line.substr(begin, end - begin), 80),
          compiler::abridged(line.substr(end), 60)};
}

}  // namespace

void write_diagnostic(Output& out, const compiler::Diagnostic& diagnostic) {
  const auto [line, column] = diagnostic.position;
  const Ink ink = diagnostic.is_warning ? Ink::warning : Ink::bad;
  out.show(
      line == 0 ? diagnostic.file + ": " : fmt::format("{}:{}:{}: ", diagnostic.file, line, column),
      Ink::strong);
  out.show(diagnostic.is_warning ? "warning: " : "error: ", ink)
          .show(diagnostic.message, Ink::strong)
      << '\n';

  const std::string number = line == 0 ? "" : fmt::format(" {}", line);
  const std::string margin(number.size(), ' ');
  const auto write_note = [&](std::string_view note) {
    out.show(margin + " = ", Ink::reference).show(note) << '\n';
  };
  if (line != 0) {
    const auto [before, marked, after] = cut_line(diagnostic);
    out.show(number + " | ", Ink::reference).show(before).show(marked).show(after) << '\n';
    out.show(margin + " | ", Ink::reference).spaces(display_width(before));
    out.show(std::string(std::max<std::size_t>(1, display_width(marked)), '^'), ink);
    (out << (diagnostic.hint.empty() ? "" : " ")).show(diagnostic.hint, ink) << '\n';
  } else if (!diagnostic.hint.empty()) {
    write_note(diagnostic.hint);
  }
  for (const std::string& note : diagnostic.notes) write_note(note);
}

}  // namespace tsat::report
