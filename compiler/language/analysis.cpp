#include "compiler/language/analysis.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "compiler/language/resolver.hpp"
#include "grammar/tsat/parser.hpp"
#include "grammar/tsat/tokens.hpp"

namespace tsat::compiler {
namespace {

// Each error costs a pass over the text, and one with this many is hardly a model.
constexpr std::size_t most_errors_in_all = 200;

/// What the files of one analysis share.
struct Survey {
  ProgramBuilder& builder;
  const std::function<bool(const SourcePtr&)>& add_foreign;
  Analysis found{};
  tsl::robin_map<Variable, std::size_t> features{};  // their places among the names
  std::size_t depth = 0;
  bool has_blind_spot = false;  // any name may have been declared there
};

void analyse_any(Survey& survey, const SourcePtr& source);

// NOLINTBEGIN(misc-no-recursion): `deepest_include` bounds it
class Analyser {
 public:
  Analyser(Survey& survey, const Source& source)
      : survey_(survey),
        source_(source),
        locator_(source),
        found_(survey.found),
        names_(survey.builder.names()) {
    resolver_.on_local = [this](const Node& name, const Node& declaration) {
      if (&name == &declaration) locals_[&name] = add(name, DeclaredName::Kind::local);
      locals_[&name] = locals_.at(&declaration);
    };
  }

  // A statement at a time, so that the parser's and the resolver's limits on errors start afresh.
  void run() {
    for (Offset offset = 0; offset < source_.size() && found_.errors.size() < most_errors_in_all;) {
      survey_.builder.control().tick();
      offset = grammar::parse_statements(source_, offset, 1, tree_, errors_);
      if (offset == source_.size()) offset = cut_open_block();
      resolver_.begin(tree_);
      resolver_.excuses_all = survey_.has_blind_spot;
      const std::size_t first_name = found_.names.size();
      for (const Node& statement : tree_.roots()) {
        resolver_.resolve(statement);
        note_uses();
        declare_names_of(statement);
        finish_statement(statement, first_name);
      }
      std::ranges::move(std::exchange(errors_, {}), std::back_inserter(found_.errors));
      if (!tree_.roots().empty() && tree_.roots().front().kind == Kind::include)
        include(tree_.child(tree_.roots().front()));
    }
  }

 private:
  struct Occurrence {
    Span span;
    std::size_t name;
  };

  std::size_t add(const Node& name, DeclaredName::Kind kind) {
    found_.names.push_back({kind, std::string(tree_.text(name)), {&source_, {name.span, {}, {}}}});
    return found_.names.size() - 1;
  }

  // A path that has to be worked out cannot be followed.
  void include(const Node& path) {
    Files& files = *survey_.builder.program().files;
    if (!files.allows(source_) || path.child_count != 1 || tree_.child(path).kind != Kind::text ||
        survey_.depth > deepest_include) {
      survey_.has_blind_spot = true;
      return;
    }
    try {
      const SourcePtr other = located(source_, path.span, [&] {
        return files.include(source_, std::string(tree_.text(tree_.child(path))),
                             survey_.builder.control());
      });
      if (!other) return;
      files.allow(*other);
      located(source_, path.span, [&] { analyse_any(survey_, other); });
    } catch (const InputError& error) {
      std::ranges::copy(error.diagnostics, std::back_inserter(found_.errors));
      survey_.has_blind_spot = true;
    }
  }

  // A block that is never closed, as when it is being typed, has swallowed the rest of the text.
  // This cuts it to its first line, and returns where to read on.
  Offset cut_open_block() {
    if (tree_.roots().empty() || tree_.nodes.back().kind != Kind::broken) return source_.size();
    Span& span = tree_.nodes.back().span;
    std::ptrdiff_t open = 0;
    Offset line_end = source_.size();
    grammar::for_each_token(source_, span.begin, [&](const grammar::Token& token) {
      if (source_.text(token.span) == "{") ++open;
      if (source_.text(token.span) == "}") --open;
      if (token.kind == grammar::TokenKind::line_break)
        line_end = std::min(line_end, token.span.begin);
      return true;
    });
    if (open <= 0) return source_.size();
    // The later lines will give their errors again.
    const auto again =
        std::remove_if(errors_.begin(), errors_.end() - 1,
                       [&](const Diagnostic& error) { return error.span.begin > line_end; });
    errors_.erase(again, errors_.end() - 1);
    span.end = line_end;
    return line_end;
  }

  void note_uses() {
    for (const Node& node : tree_.nodes) {
      const Meaning meaning = resolver_.meanings()[tree_.position_of(node)];
      if (meaning.kind == Meaning::Kind::variable &&
          survey_.features.contains(Variable{meaning.number}))
        occurrences_.push_back({node.span, survey_.features.at(Variable{meaning.number})});
      if (node.kind != Kind::name) continue;
      if (meaning.kind == Meaning::Kind::constant || meaning.kind == Meaning::Kind::function)
        occurrences_.push_back({node.span, meaning.number});
      if (meaning.kind == Meaning::Kind::local || meaning.kind == Meaning::Kind::local_function)
        occurrences_.push_back({node.span, locals_.at(&node)});
    }
  }

  void declare_names_of(const Node& statement) {
    std::set<std::string_view> members;
    for_each_declared(tree_, statement, [&](const Node& name, DeclaredName::Kind kind) {
      const auto known = names_.find(tree_.text(name));
      // Enums may share members.
      if (kind == DeclaredName::Kind::member && members.insert(tree_.text(name)).second && known &&
          known->kind == Symbol::Kind::constant && found_.names[known->number].kind == kind) {
        occurrences_.push_back({name.span, known->number});
        return;
      }
      const bool is_function = statement.kind == Kind::let && defines_function(statement);
      declare(name, kind, is_function ? Symbol::Kind::function : Symbol::Kind::constant);
    });
  }

  // Nothing has a value here, so every name but a function's passes for a constant. Each is
  // numbered by its place in the result.
  void declare(const Node& name, DeclaredName::Kind kind, Symbol::Kind symbol) {
    if (!resolver_.check_new(name)) return;
    const std::size_t number = add(name, kind);
    names_.add_symbol(tree_.text(name), {symbol, static_cast<std::uint32_t>(number)},
                      {&source_, name.span.begin});
    occurrences_.push_back({name.span, number});
  }

  // In the order of the text, the locator passes over it only once.
  void finish_statement(const Node& statement, std::size_t first_name) {
    std::ranges::sort(occurrences_, {}, [](const Occurrence& each) { return each.span.begin; });
    const Position begin = locator_.locate(statement.span.begin);
    for (const auto& [span, number] : occurrences_) {
      DeclaredName& name = found_.names[number];
      const bool is_declaration = number >= first_name && span.begin == name.place.range.span.begin;
      Location& location = is_declaration ? name.place : name.uses.emplace_back();
      location = {&source_, locator_.locate(span)};
    }
    for (DeclaredName& name : std::span(found_.names).subspan(first_name))
      name.statement = {statement.span, begin, locator_.locate(statement.span.end)};
    occurrences_.clear();
    locals_.clear();
  }

  Survey& survey_;
  const Source& source_;
  sources::Locator locator_;
  Analysis& found_;
  Names& names_;
  // Of the current statement:
  Tree tree_;
  std::vector<Diagnostic> errors_;
  std::vector<Occurrence> occurrences_;
  std::map<const Node*, std::size_t> locals_;
  Resolver resolver_{names_, &errors_};
};

void analyse_any(Survey& survey, const SourcePtr& source) {
  survey.found.sources.push_back(source);
  const Program& program = survey.builder.program();
  const std::size_t earlier = program.inputs.size();
  if (!survey.add_foreign(source)) {
    ++survey.depth;
    Analyser(survey, *source).run();
    --survey.depth;
    return;
  }
  for (const Input& input : std::span(program.inputs).subspan(earlier)) {
    for (const FeatureSite& site : input.origins->features(program)) {
      if (!survey.features.emplace(site.variable, survey.found.names.size()).second) continue;
      survey.found.names.push_back({DeclaredName::Kind::feature,
                                    program.names.plain_name(site.variable),
                                    {site.source, site.range},
                                    site.range});
    }
  }
}
// NOLINTEND(misc-no-recursion)

// The names of one statement come in the order in which they are resolved.
void sort_within_statements(std::vector<DeclaredName>& names) {
  for (auto first = names.begin(); first != names.end();) {
    const auto end = std::find_if(first, names.end(), [&](const DeclaredName& name) {
      return name.place.source != first->place.source ||
             name.statement.span.begin != first->statement.span.begin;
    });
    std::ranges::sort(first, end, {},
                      [](const DeclaredName& name) { return name.place.range.span.begin; });
    first = end;
  }
}

}  // namespace

void for_each_declared(const Tree& tree, const Node& statement,
                       const std::function<void(const Node&, DeclaredName::Kind)>& visit) {
  const auto children = tree.children(statement);
  if (statement.kind == Kind::let) visit(children.front(), DeclaredName::Kind::definition);
  if (statement.kind == Kind::param) visit(children.front(), DeclaredName::Kind::parameter);
  if (statement.kind == Kind::enumeration) {
    for (const Node& member : children.subspan(1)) visit(member, DeclaredName::Kind::member);
    visit(children.front(), DeclaredName::Kind::enumeration);
  }
  for (const Node& child : children) {
    if (child.kind == Kind::declarator) visit(tree.child(child), DeclaredName::Kind::variable);
  }
}

Analysis analyse(ProgramBuilder& builder, const SourcePtr& source,
                 const std::function<bool(const SourcePtr&)>& add_foreign) {
  Survey survey{builder, add_foreign};
  try {
    analyse_any(survey, source);
  } catch (const InputError& error) {
    survey.found.errors = error.diagnostics;
  }
  sort_within_statements(survey.found.names);
  std::ranges::stable_sort(survey.found.errors, {}, [](const Diagnostic& each) {
    return std::pair<std::string_view, Offset>(each.file, each.span.begin);
  });
  return std::move(survey.found);
}

}  // namespace tsat::compiler
