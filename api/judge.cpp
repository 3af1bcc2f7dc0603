#include "api/state.hpp"
#include "compiler/puzzles/puzzle_file.hpp"
#include "report/formats.hpp"
#include "runtime/engine/decide.hpp"
#include "sources/load.hpp"

namespace tsat {
namespace {

void judge_case(compiler::ProgramBuilder& builder, std::size_t number, bool explain,
                report::Output& out) {
  runtime::Control& control = builder.control();
  const auto program = std::move(builder).finish();
  control.enter(runtime::Phase::solving);
  report::Answer answer = report::Unsatisfiable();
  if (auto solution = runtime::decide(program->formula, control)) {
    answer = report::Solved{{std::move(*solution)}};
  } else if (explain) {
    answer = report::Unsatisfiable{runtime::explain_conflict(program->formula, control)};
  }
  report::write_contest(out, *program, answer, number, explain);
}

}  // namespace

void judge(const std::string& path, const JudgeOptions& options, const Sink& sink) {
  if (options.input.kind != InputKind::katu && options.input.kind != InputKind::laser)
    throw Error(path, "only Katu puzzles and laser grids have a judge");
  const auto kind = options.input.kind == InputKind::katu ? compiler::PuzzleKind::katu
                                                          : compiler::PuzzleKind::laser;
  const compiler::SizeLimit limit(options.max_size);
  std::string verdicts;
  guarded(path, [&] {
    report::Output out =
        output_to([&](std::string_view piece) { verdicts += piece; }, options.style);
    runtime::Control control = to_inner(options.control);
    control.enter(runtime::Phase::reading);
    const sources::SourcePtr source = sources::load_file(path, options.reader, pulse_of(control));
    if (const auto only = options.input.puzzle_case) {
      compiler::ProgramBuilder builder(limit, control);
      compiler::add_puzzle(builder, source, kind, only);
      judge_case(builder, *only, options.explain, out);
    } else {
      compiler::PuzzleFile file(source, kind);
      for (std::size_t number = 1;; ++number) {
        compiler::ProgramBuilder builder(limit, control);
        control.tick();
        if (!file.next_case(&builder)) break;
        judge_case(builder, number, options.explain, out);
      }
    }
    out.flush();
  });
  sink(verdicts);
}

}  // namespace tsat
