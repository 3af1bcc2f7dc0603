#include "api/state.hpp"
#include "report/formats.hpp"

namespace tsat {
namespace {

std::string rendered(const compiler::Diagnostic& diagnostic, bool color) {
  std::string text;
  report::Output out([&](std::string_view piece) { text += piece; }, {.color = color});
  report::write_diagnostic(out, diagnostic);
  out.flush();
  return text;
}

std::string joined(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics)
    text.append(text.empty() ? "" : "\n").append(diagnostic.text);
  return text;
}

}  // namespace

Diagnostic to_public(const compiler::Diagnostic& diagnostic) {
  return {diagnostic.file,           diagnostic.position.line, diagnostic.position.column,
          diagnostic.message,        diagnostic.hint,          rendered(diagnostic, false),
          rendered(diagnostic, true)};
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(joined(diagnostics)),
      diagnostics_(std::make_shared<std::vector<Diagnostic>>(std::move(diagnostics))) {}

Error::Error(const std::string& subject, const std::string& message, const std::string& hint)
    : Error({to_public(compiler::file_error(subject, message, hint))}) {}

void rethrow_as_public(const std::string& subject) {
  try {
    throw;
  } catch (const compiler::InputError& error) {
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(error.diagnostics.size());
    for (const auto& diagnostic : error.diagnostics) diagnostics.push_back(to_public(diagnostic));
    throw Error(std::move(diagnostics));
  } catch (const compiler::UnplacedError& error) {
    throw Error(subject, error.message, error.hint);
  } catch (const runtime::Stopped&) {
    throw Stopped();
  } catch (const std::bad_alloc&) {
    throw Error(subject, "out of memory");
  }
}

}  // namespace tsat
