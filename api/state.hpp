// What lies behind the public classes, and the conversions between their types and the inner ones.
#pragma once

#include <system_error>

#include "api/tsat/tsat.hpp"
#include "compiler/unplaced_error.hpp"
#include "report/answer.hpp"
#include "report/output.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat {

using sources::option;

using ProgramPtr = std::shared_ptr<const compiler::Program>;

struct Answer::State {
  ProgramPtr program;
  report::Answer answer;
  /// A solve under assumptions leaves its conflict or its tidying until someone asks, since many
  /// callers want just the status.
  std::function<State(const State& unfinished, runtime::Control&)> finish{};

  const report::Answer& complete(runtime::Control control = {});
};

struct Model::State {
  ProgramPtr program;
  std::vector<Diagnostic> warnings;
  runtime::Control control;
  Reader reader;
  std::optional<runtime::Walker> walker;     ///< kept between solves under assumptions
  std::optional<compiler::Circuit> circuit;  ///< in which assumptions are evaluated
  bool is_unsatisfiable = false;             ///< known to be, whatever is assumed
};

Range to_public(const sources::Range& range);
Diagnostic to_public(const compiler::Diagnostic& unspelled,
                     const sources::OptionSpeller& spell = sources::spell_as_call);
runtime::Control to_inner(const Control& control);
[[noreturn]] void reject_literal(Literal literal, std::size_t variables);
/// Throws unless the literal is on one of the first `variables`.
inline runtime::Literal to_inner(Literal literal, std::size_t variables) {
  if (static_cast<std::size_t>(std::abs(std::int64_t{literal})) - 1 >= variables)
    reject_literal(literal, variables);
  return runtime::Literal::from_number(literal);
}

inline sources::Pulse pulse_of(const runtime::Control& control) {
  return [&control] { control.check(); };
}

inline report::Output output_to(const Sink& sink, const Style& style,
                                runtime::Control control = {}) {
  return report::Output(sink, {style.color, style.full, style.width, style.show_order},
                        std::move(control));
}

sources::SourcePtr load(const SolutionFile& file, const Reader& reader,
                        const runtime::Control& control);

Constraint to_public(const compiler::Origin& origin);
Value to_public(const compiler::Value& constant);

/// Null unless it has a solution that was to meet the goals.
const report::Solved* solved_in(const report::Answer& answer);
/// Null if it has none.
const runtime::Solution* solution_in(const report::Answer& answer);
void write_answer(const compiler::Program& program, const report::Answer& answer, const Sink& sink,
                  const Style& style, runtime::Control control);

[[noreturn]] void rethrow_as_public(const std::string& subject);

/// Runs `work`, and turns the inner layers' exceptions into the public ones. Errors that have no
/// place of their own are about `subject`.
template <typename Subject, typename Work>
decltype(auto) guarded(const Subject& subject, Work work) {
  try {
    return work();
  } catch (...) {
    rethrow_as_public(subject);
  }
}

}  // namespace tsat
