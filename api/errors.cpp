#include "api/state.hpp"
#include "report/formats.hpp"
#include "report/json_list.hpp"
#include "report/json_values.hpp"

namespace tsat {
namespace {

using sources::ErrorKind;

std::vector<Diagnostic> about(const std::string& subject, ErrorKind kind,
                              const std::string& message, const std::string& hint) {
  return {to_public(sources::file_error(subject, message, hint).as(kind))};
}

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

Range to_public(const sources::Range& range) {
  return {{range.begin.line, range.begin.column, range.span.begin},
          {range.end.line, range.end.column, range.span.end}};
}

struct Diagnostic::State {
  sources::Diagnostic unspelled;
};

Diagnostic Diagnostic::reworded(const sources::OptionSpeller& spell) const {
  return state ? to_public(state->unspelled, spell) : *this;
}

Diagnostic to_public(const compiler::Diagnostic& unspelled, const sources::OptionSpeller& spell) {
  const sources::Diagnostic diagnostic = sources::with_options_spelled(unspelled, spell);
  static_assert(runtime::index(Diagnostic::Kind::usage) == runtime::index(ErrorKind::usage));
  Diagnostic result{
      .file = diagnostic.file,
      .line = diagnostic.position.line,
      .column = diagnostic.position.column,
      .message = diagnostic.message,
      .hint = diagnostic.hint,
      .text = rendered(diagnostic, false),
      .colored_text = rendered(diagnostic, true),
      .kind = static_cast<Diagnostic::Kind>(diagnostic.kind),
      .range = to_public(sources::Range{diagnostic.span, diagnostic.position, diagnostic.end}),
      .fix = diagnostic.fix,
      .notes = diagnostic.notes,
      .is_warning = diagnostic.is_warning,
      .state = std::make_shared<Diagnostic::State>(Diagnostic::State{unspelled})};
  for (const sources::Related& other : diagnostic.related)
    result.related.push_back({other.file, to_public(other.range), other.message});
  return result;
}

std::string to_json(std::span<const Diagnostic> errors) {
  std::string text;
  report::Output out([&](std::string_view piece) { text += piece; });
  const auto write_number = [&](std::string_view key, std::uint32_t number) {
    report::json_key(out, key) << (number == 0 ? "null" : std::to_string(number));
  };
  report::JsonList list(out << R"({"status": "error", "errors": )", report::one_a_line);
  for (const Diagnostic& error : errors) {
    report::write_json_string(list.next() << R"({"file": )", error.file);
    write_number("line", error.line);
    write_number("column", error.column);
    report::write_json_string(report::json_key(out, "kind"),
                              Diagnostic::kind_names.at(runtime::index(error.kind)));
    report::write_json_string(report::json_key(out, "message"), error.message);
    report::write_json_string(report::json_key(out, "hint"), error.hint);
    report::JsonList notes(report::json_key(out, "notes"), report::in_line);
    for (const std::string& note : error.notes) report::write_json_string(notes.next(), note);
    notes.end();
    out << '}';
  }
  list.end();
  (out << "}\n").flush();
  return text;
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(joined(diagnostics)),
      diagnostics_(std::make_shared<std::vector<Diagnostic>>(std::move(diagnostics))) {}

Error::Error(const std::string& subject, const std::string& message, const std::string& hint)
    : Error(about(subject, ErrorKind::usage, message, hint)) {}

void rethrow_as_public(const std::string& subject) {
  try {
    throw;
  } catch (const compiler::InputError& error) {
    std::vector<Diagnostic> diagnostics;
    diagnostics.reserve(error.diagnostics.size());
    for (const auto& diagnostic : error.diagnostics) diagnostics.push_back(to_public(diagnostic));
    throw Error(std::move(diagnostics));
  } catch (const compiler::UnplacedError& error) {
    throw Error(about(subject, error.kind(), error.message, error.hint));
  } catch (const runtime::Stopped&) {
    throw Stopped();
  } catch (const std::bad_alloc&) {
    throw Error(about(subject, ErrorKind::limit, "out of memory", ""));
  }
}

}  // namespace tsat
