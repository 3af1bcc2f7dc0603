#include "compiler/lint/unused.hpp"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include "compiler/language/analysis.hpp"
#include "compiler/language/resolver.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

class Census {
 public:
  Census(const Program& program, Control& control)
      : resolver_(program.names, nullptr), control_(control) {
    resolver_.on_local = [this](const Node& name, const Node& declaration) {
      if (&name != &declaration) used_locals_.insert(&declaration);
    };
  }

  void read(const Source& source, bool is_expression) {
    if (!read_.insert(&source).second) return;
    sources::Locator locator(source);
    if (is_expression) {
      tree_ = grammar::parse_expression(source);
      note_tree(locator);
      return;
    }
    std::vector<Diagnostic> none_expected;
    for (Offset offset = 0; offset < source.size();) {
      control_.tick();
      offset = grammar::parse_statements(source, offset, 1, tree_, none_expected);
      note_tree(locator);
    }
  }

  std::vector<Finding> unused() && {
    std::vector<Finding> findings;
    for (auto& [finding, names] : declared_) {
      if (std::ranges::none_of(names,
                               [&](const std::string& name) { return used_.contains(name); }))
        findings.push_back(std::move(finding));
    }
    return findings;
  }

 private:
  struct Candidate {
    Finding finding;
    std::vector<std::string> names;  // a mention of any of them will do
  };

  void note_tree(sources::Locator& locator) {
    used_locals_.clear();
    resolver_.begin(tree_);
    for (const Node& root : tree_.roots()) {
      resolver_.resolve(root);
      note_declarations(root, locator);
    }
    std::map<Offset, const Node*> unused_locals;
    for (const Node& node : tree_.nodes) {
      const Meaning meaning = resolver_.meanings()[tree_.position_of(node)];
      if (node.kind == Kind::name && meaning.kind <= Meaning::Kind::function)
        used_.emplace(tree_.text(node));
      if (node.kind != Kind::let || &node == &tree_.roots().front()) continue;
      if (const Node& name = tree_.child(node);
          name.kind == Kind::name && !used_locals_.contains(&name))
        unused_locals.emplace(name.span.begin, &name);
    }
    for (const auto& [offset, name] : unused_locals)
      declared_.push_back({finding_at(*name, "definition", locator), {}});
  }

  // A member may well go unnamed, so an enum is unused only if all its members are.
  void note_declarations(const Node& statement, sources::Locator& locator) {
    std::vector<std::string> names;
    for_each_declared(tree_, statement, [&](const Node& name, DeclaredName::Kind kind) {
      names.emplace_back(tree_.text(name));
      if (kind == DeclaredName::Kind::member) return;
      constexpr std::array nouns{"variable", "parameter", "definition", "enum"};
      declared_.push_back(
          {finding_at(name, nouns.at(index(kind)), locator), std::exchange(names, {})});
    });
  }

  Finding finding_at(const Node& name, std::string_view noun, sources::Locator& locator) const {
    const std::string_view text = tree_.text(name);
    return {Finding::Kind::unused, tree_.source->name(), locator.locate(name.span.begin),
            std::string(text), fmt::format("the {} `{}` is unused", noun, abridged(text))};
  }

  Resolver resolver_;
  Control& control_;
  Tree tree_;
  std::set<const Source*> read_;
  std::vector<Candidate> declared_;
  tsl::robin_set<std::string> used_;
  std::set<const Node*> used_locals_;  // of the current tree
};

}  // namespace

std::vector<Finding> find_unused(const Program& program, Control& control) {
  Census census(program, control);
  for (const Input& input : program.inputs) {
    if (const Source* const source = input.origins->tsat_source())
      census.read(*source, input.is_assumption);
  }
  return std::move(census).unused();
}

}  // namespace tsat::compiler
