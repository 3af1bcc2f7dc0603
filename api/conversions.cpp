#include <fmt/format.h>

#include "api/state.hpp"

namespace tsat {

std::string_view version() { return TSAT_VERSION; }

runtime::Control to_inner(const Control& control) {
  runtime::Control inner;
  inner.deadline = control.deadline;
  inner.stop = control.stop;
  inner.threads = control.threads;
  if (control.progress) {
    inner.progress = [progress = control.progress](runtime::Phase phase, std::size_t done,
                                                   std::size_t total) {
      progress(static_cast<Phase>(phase), done, total);
    };
  }
  return inner;
}

runtime::Literal to_inner(Literal literal, std::size_t variables) {
  if (literal == 0 || static_cast<std::size_t>(std::abs(std::int64_t{literal})) > variables) {
    throw Error("tsat", fmt::format("there is no literal {}: the model has {}", literal,
                                    compiler::counted(variables, "variable")));
  }
  return runtime::Literal::from_number(literal);
}

runtime::Formula with_facts(runtime::Formula formula, std::span<const runtime::Literal> literals) {
  for (const runtime::Literal literal : literals) formula.add_fact(literal);
  return formula;
}

}  // namespace tsat
