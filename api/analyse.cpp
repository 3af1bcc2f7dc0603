// What an editor needs to know of a text.

#include "api/inputs.hpp"
#include "api/state.hpp"
#include "compiler/language/analysis.hpp"
#include "compiler/language/functions.hpp"

namespace tsat {
namespace {

static_assert(runtime::index(Declaration::Kind::feature) ==
              runtime::index(compiler::DeclaredName::Kind::feature));

Location located(const compiler::Location& location) {
  return {location.source->name(), to_public(location.range)};
}

Analysis published(const compiler::Analysis& found, const compiler::Files& files) {
  Analysis analysis{.declarations = {}, .errors = {}, .files = files.opened()};
  for (const compiler::DeclaredName& each : found.names) {
    Declaration& declaration =
        analysis.declarations.emplace_back(Declaration{static_cast<Declaration::Kind>(each.kind),
                                                       each.name,
                                                       located(each.place),
                                                       to_public(each.statement),
                                                       {}});
    std::ranges::transform(each.uses, std::back_inserter(declaration.uses), located);
  }
  for (const compiler::Diagnostic& error : found.errors)
    analysis.errors.push_back(to_public(error));
  return analysis;
}

}  // namespace

Analysis analyse(const std::string& name, std::string text, const AnalysisOptions& options) {
  return guarded(name, [&] {
    runtime::Control control = to_inner(options.control);
    control.enter(runtime::Phase::reading);
    compiler::ProgramBuilder builder(compiler::SizeLimit(options.max_size), control);
    compiler::Files& files = *builder.program().files;
    files.reader = options.reader;
    const auto root = std::make_shared<const sources::Source>(name, std::move(text));
    if (options.input.may_open_files && files.admit(name)) files.allow(*root);
    return published(compiler::analyse(builder, root,
                                       [&](const sources::SourcePtr& source) {
                                         if (source != root) check_is_model(*source);
                                         const InputOptions input =
                                             source == root ? options.input : InputOptions();
                                         const InputKind kind = kind_of(*source, input);
                                         if (kind != InputKind::tsat)
                                           add_foreign(builder, source, kind, input);
                                         return kind != InputKind::tsat;
                                       }),
                     files);
  });
}

Vocabulary vocabulary() {
  Vocabulary words{{grammar::keywords.begin(), grammar::keywords.end()}, {}};
  words.keywords.insert(words.keywords.end(),
                        {"include", "maximize", "minimize", "show", "weight"});
  for (const compiler::Function& function : compiler::functions())
    words.functions.push_back(function.name);
  return words;
}

std::string spell_name(std::string_view name) { return grammar::spell_name(name); }

std::string spell_value(const Value& value) {
  if (const auto* const truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* const number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  return grammar::spell_string(std::get<std::string>(value));
}

}  // namespace tsat
