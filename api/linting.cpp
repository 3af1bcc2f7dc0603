#include "api/asking.hpp"
#include "compiler/lint/suspects.hpp"
#include "compiler/lint/unused.hpp"
#include "runtime/questions/forced.hpp"

namespace tsat {
namespace {

using compiler::TheoremId, report::Linted, runtime::index;

static_assert(index(FindingKind::unused) == index(compiler::Finding::Kind::unused));

// The findings are in the order of `proved`.
void add_reasons(runtime::Entailments& entailments, std::span<const TheoremId> proved,
                 bool wants_all, std::vector<Linted::Finding>& findings) {
  std::vector<TheoremId> theorems;
  std::vector<Linted::Finding*> chosen;
  std::array<std::size_t, compiler::Finding::kinds> counts{};
  for (std::size_t i = 0; i < proved.size(); ++i) {
    std::size_t& count = counts.at(index(findings[i].kind));
    if (!wants_all && (findings[i].has_dead_parent || count == Linted::reasons_in_text)) continue;
    ++count;
    theorems.push_back(proved[i]);
    chosen.push_back(&findings[i]);
  }
  try {
    entailments.explain(
        theorems, [&](std::size_t place) { return chosen[place]->goal.literal; },
        [&](std::size_t place, runtime::Reason reason) {
          chosen[place]->reason = std::move(reason);
        });
  } catch (const runtime::Stopped&) {  // NOLINT(bugprone-empty-catch)
    // The findings stand without them.
  }
}

Linted lint(const compiler::Program& program, const runtime::Assignment& solution,
            const LintOptions& options, runtime::Control& control) {
  auto kinds = compiler::FindingKinds().set();
  for (const FindingKind kind : options.ignored) kinds.reset(index(kind));
  std::vector<compiler::Finding> unused;
  if (kinds[index(FindingKind::unused)]) unused = compiler::find_unused(program, control);

  const compiler::Suspects suspects(
      program, kinds, [&] { return runtime::forced_literals(program.formula, solution, control); },
      control);
  runtime::Entailments entailments(program.formula, suspects.theorems(), solution, control);
  const std::vector<TheoremId> proved = entailments.decide();
  Linted answer;
  for (auto& [finding, goal] : suspects.word(proved))
    answer.findings.push_back({std::move(finding), std::move(goal)});
  if (options.reasons != LintOptions::Reasons::none)
    add_reasons(entailments, proved, options.reasons == LintOptions::Reasons::all, answer.findings);
  for (compiler::Finding& finding : unused) answer.findings.push_back({std::move(finding)});
  return answer;
}

}  // namespace

Answer Model::lint(const LintOptions& options) {
  return ask_if_satisfiable(*state_, options.reasons != LintOptions::Reasons::none, {},
                            [&](const runtime::Assignment& solution) {
                              return tsat::lint(*state_->program, solution, options,
                                                state_->control);
                            });
}

}  // namespace tsat
