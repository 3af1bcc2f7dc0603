#include "api/state.hpp"
#include "compiler/language/analysis.hpp"

namespace tsat {

Analysis analyse(const std::string& name, std::string text, const Control& control) {
  static_assert(runtime::index(Declaration::Kind::local) ==
                runtime::index(compiler::DeclaredName::Kind::local));
  return guarded(name, [&] {
    runtime::Control inner = to_inner(control);
    inner.enter(runtime::Phase::reading);
    const compiler::Analysis found =
        compiler::analyse(sources::Source(name, std::move(text)), inner);
    Analysis analysis;
    for (const compiler::DeclaredName& each : found.names) {
      analysis.declarations.push_back(
          {static_cast<Declaration::Kind>(each.kind), each.name, to_public(each.range), {}});
      for (const sources::Range& use : each.uses)
        analysis.declarations.back().uses.push_back(to_public(use));
    }
    for (const compiler::Diagnostic& error : found.errors)
      analysis.errors.push_back(to_public(error));
    return analysis;
  });
}

}  // namespace tsat
