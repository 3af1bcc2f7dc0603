#include <fmt/format.h>

#include "report/formats.hpp"

namespace tsat::report {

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
    out.show(number + " | ", Ink::reference)
            .show(diagnostic.before)
            .show(diagnostic.marked)
            .show(diagnostic.after)
        << '\n';
    out.show(margin + " | ", Ink::reference).spaces(display_width(diagnostic.before));
    out.show(std::string(std::max<std::size_t>(1, display_width(diagnostic.marked)), '^'), ink);
    (out << (diagnostic.hint.empty() ? "" : " ")).show(diagnostic.hint, ink) << '\n';
  } else if (!diagnostic.hint.empty()) {
    write_note(diagnostic.hint);
  }
  for (const std::string& note : diagnostic.notes) write_note(note);
}

}  // namespace tsat::report
