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

class Analyser {
 public:
  explicit Analyser(const Source& source) : source_(source), locator_(source) {
    resolver_.on_local = [this](const Node& name, const Node& declaration) {
      if (&name == &declaration) locals_[&name] = add(name, DeclaredName::Kind::local);
      locals_[&name] = locals_.at(&declaration);
    };
  }

  // A statement at a time, so that the parser's and the resolver's limits on errors start afresh.
  Analysis run(Control& control) && {
    for (Offset offset = 0; offset < source_.size() && found_.errors.size() < most_errors_in_all;) {
      control.tick();
      offset = grammar::parse_statements(source_, offset, 1, tree_, errors_);
      if (offset == source_.size()) offset = cut_open_block();
      resolver_.begin(tree_);
      for (const Node& statement : tree_.roots()) {
        resolver_.resolve(statement);
        note_uses();
        declare_names_of(statement);
      }
      finish_statement();
    }
    std::ranges::sort(found_.names, {},
                      [](const DeclaredName& each) { return each.range.span.begin; });
    std::ranges::stable_sort(found_.errors, {},
                             [](const Diagnostic& each) { return each.span.begin; });
    return std::move(found_);
  }

 private:
  struct Occurrence {
    Span span;
    std::size_t name;
  };

  std::size_t add(const Node& name, DeclaredName::Kind kind) {
    found_.names.push_back({kind, std::string(tree_.text(name)), {name.span, {}, {}}});
    return found_.names.size() - 1;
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
      if (node.kind != Kind::name) continue;
      const Meaning meaning = resolver_.meanings()[tree_.position_of(node)];
      if (meaning.kind == Meaning::Kind::constant || meaning.kind == Meaning::Kind::function)
        occurrences_.push_back({node.span, meaning.number});
      if (meaning.kind == Meaning::Kind::local || meaning.kind == Meaning::Kind::local_function)
        occurrences_.push_back({node.span, locals_.at(&node)});
    }
  }

  void declare_names_of(const Node& statement) {
    if (statement.kind == Kind::include) resolver_.excuses_all = true;
    std::set<std::string_view> members;
    for_each_declared(tree_, statement, [&](const Node& name, DeclaredName::Kind kind) {
      const auto known = names_.find(tree_.text(name));
      // Enums may share members.
      if (kind == DeclaredName::Kind::member && members.insert(tree_.text(name)).second && known &&
          found_.names[known->number].kind == kind) {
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
  void finish_statement() {
    std::ranges::sort(occurrences_, {}, [](const Occurrence& each) { return each.span.begin; });
    for (const auto& [span, number] : occurrences_) {
      DeclaredName& name = found_.names[number];
      (span.begin == name.range.span.begin ? name.range : name.uses.emplace_back()) =
          locator_.locate(span);
    }
    found_.errors.insert(found_.errors.end(), errors_.begin(), errors_.end());
    errors_.clear();
    occurrences_.clear();
    locals_.clear();
  }

  const Source& source_;
  sources::Locator locator_;
  Analysis found_;
  Names names_;
  // Of the current statement:
  Tree tree_;
  std::vector<Diagnostic> errors_;
  std::vector<Occurrence> occurrences_;
  std::map<const Node*, std::size_t> locals_;
  Resolver resolver_{names_, &errors_};
};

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

Analysis analyse(const Source& source, Control& control) { return Analyser(source).run(control); }

}  // namespace tsat::compiler
