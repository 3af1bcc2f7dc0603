#include <fmt/format.h>

#include "api/state.hpp"
#include "runtime/parallel.hpp"
#include "sources/load.hpp"

namespace tsat {

static_assert(static_cast<int>(Phase::searching) == static_cast<int>(runtime::Phase::searching) &&
                  static_cast<int>(Phase::explaining) ==
                      static_cast<int>(runtime::Phase::explaining),
              "the two lists of phases match");

std::string_view version() { return TSAT_VERSION; }

runtime::Control to_inner(const Control& control) {
  runtime::Control inner;
  inner.deadline = control.deadline;
  inner.stop = control.stop;
  inner.standing = control.standing;
  inner.threads = control.threads != 0 ? control.threads : runtime::usable_cores();
  if (control.progress) {
    inner.progress = [progress = control.progress](runtime::Phase phase, std::size_t done,
                                                   std::size_t total) {
      progress(static_cast<Phase>(phase), done, total);
    };
  }
  return inner;
}

void reject_literal(Literal literal, std::size_t variables) {
  throw Error("tsat", fmt::format("there is no literal {}: the model has {}", literal,
                                  compiler::counted(variables, "variable")));
}

sources::SourcePtr load(const SolutionFile& file, const Reader& reader,
                        const runtime::Control& control) {
  return file.text ? sources::load_bytes(file.path, *file.text, pulse_of(control))
                   : sources::load_file(file.path, reader, pulse_of(control));
}

}  // namespace tsat
