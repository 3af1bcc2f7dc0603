// Writing an answer under a deadline.

#include "api/state.hpp"
#include "report/formats.hpp"

namespace tsat {
namespace {

void write_in(Format format, report::Output& out, const compiler::Program& program,
              const report::Answer& answer) {
  switch (format) {
    case Format::text: report::write_text(out, program, answer); break;
    case Format::json: report::write_json(out, program, answer); break;
    case Format::dimacs: report::write_dimacs(out, program, answer); break;
    case Format::tsat: report::write_tsat(out, program, answer); break;
    case Format::dot: report::write_dot(out, program, answer); break;
    case Format::csv: report::write_csv(out, program, answer); break;
    case Format::html: report::write_html(out, program, answer); break;
  }
}

// A run that has been stopped still owes its reader what it has found.
runtime::Control with_grace(runtime::Control control) {
  if (control.should_stop()) {
    control.stop = nullptr;
    control.deadline = std::chrono::steady_clock::now();
  }
  control.grace = std::chrono::milliseconds(400);
  control.progress = nullptr;
  return control;
}

std::optional<report::Answer> without_reasons(const report::Answer& answer) {
  if (std::holds_alternative<report::Unsatisfiable>(answer))
    return report::Unsatisfiable{.conflict = std::nullopt, .is_cut_short = true};
  if (const auto* const forced = std::get_if<report::Forced>(&answer))
    return report::Forced{forced->goal, std::nullopt};
  if (const auto* const repaired = std::get_if<report::Repaired>(&answer)) {
    report::Repaired bare{{{}, repaired->repair.is_complete, repaired->repair.bound}, std::nullopt};
    for (const runtime::Drop& drop : repaired->repair.drops)
      bare.repair.drops.push_back({drop.constraint});
    if (!bare.repair.drops.empty()) return bare;
  }
  if (const auto* const linted = std::get_if<report::Linted>(&answer)) {
    report::Linted bare;
    for (const compiler::Finding& finding : linted->findings) bare.findings.push_back({finding});
    return bare;
  }
  return std::nullopt;
}

}  // namespace

void write_answer(const compiler::Program& program, const report::Answer& answer, const Sink& sink,
                  const Style& style, runtime::Control control) {
  control = with_grace(std::move(control));
  // Under a deadline a conflict is held back, so that it comes whole or not at all.
  const auto verdict = without_reasons(answer);
  const bool holds_back = verdict && control.deadline;
  std::vector<std::string> held;
  bool is_complete = false;
  try {
    report::Output out = output_to(
        [&](std::string_view piece) {
          if (!is_complete) control.check();
          if (holds_back) {
            held.emplace_back(piece);
          } else {
            sink(piece);
          }
        },
        style, control);
    write_in(style.format, out, program, answer);
    is_complete = true;
    out.flush();
  } catch (const runtime::Stopped&) {
    if (!holds_back) throw;
    held.clear();
    report::Output out = output_to(sink, style);
    write_in(style.format, out, program, *verdict);
    out.flush();
  }
  for (const std::string& piece : held) sink(piece);
}

}  // namespace tsat
