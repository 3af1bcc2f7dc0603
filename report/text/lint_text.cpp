#include "report/text/lint_text.hpp"

#include <fmt/format.h>

#include "report/text/conflict_text.hpp"
#include "report/text/folding.hpp"

namespace tsat::report {
namespace {

using Kind = compiler::Finding::Kind;
using Counts = std::array<std::size_t, compiler::Finding::kinds>;

std::string in_words(const Counts& counts) {
  constexpr std::array nouns{"dead feature", "false-optional feature", "rule",
                             "redundant constraint", "unused declaration"};
  std::string text;
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts.at(kind) == 0) continue;
    text.append(text.empty() ? "" : ", ").append(counted(counts.at(kind), nouns.at(kind)));
    if (kind == index(Kind::never_applies))
      text += counts.at(kind) == 1 ? " that never applies" : " that never apply";
  }
  return text;
}

// It is never folded, since editors and CI read it.
void write_warning(Output& out, const compiler::Finding& finding) {
  out.show(fmt::format("{}:{}:{}: ", finding.file, finding.position.line, finding.position.column),
           Ink::strong);
  out.show("warning: ", Ink::warning).show(finding.message) << '\n';
}

}  // namespace

void write_findings(Output& out, const Program& program, const Linted& answer) {
  if (answer.findings.empty()) {
    out.show("OK", Ink::good) << ": there is nothing to report\n";
    return;
  }
  const KnownOrigins known = origins_cited(program, answer.findings, out.control());
  Counts found{};
  Counts explained{};
  bool hides_reasons = false;
  bool is_after_gap = false;
  for (const Linted::Finding& finding : answer.findings) {
    ++found.at(index(finding.kind));
    if (finding.has_dead_parent && !out.style().full) continue;
    std::size_t& reasons = explained.at(index(finding.kind));
    const bool has_room = reasons < out.fitting(SIZE_MAX, Linted::reasons_in_text);
    hides_reasons = hides_reasons || !has_room;
    write_warning(out, finding);
    is_after_gap = finding.reason && has_room;
    if (!finding.reason || !has_room) continue;
    ++reasons;
    const Explanation reason(program, *finding.reason, out.control(), finding.goal, &known);
    with_folded_lines(out, [&](Output& text) {
      if (reason.constraints().empty()) {
        text << "  It follows from the declarations alone.\n";
      } else {
        write_brief_explanation(text, reason);
      }
    });
    out << '\n';
  }
  with_folded_lines(out, [&](Output& text) {
    (text << (is_after_gap ? "" : "\n")).show("FINDINGS", Ink::warning)
        << ": " << in_words(found) << '\n';
    if (found.at(index(Kind::redundant)) > 1)
      text.show("A redundant constraint may follow from another, so remove one at a time.",
                Ink::faint)
          << '\n';
    if (hides_reasons)
      text.show("The first few of each kind have their reasons; --full gives all.", Ink::faint)
          << '\n';
  });
}

}  // namespace tsat::report
