#include "compiler/features/assembly.hpp"

#include <fmt/format.h>

#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

constexpr std::size_t deepest_tree = 1000;
constexpr std::size_t most_submodels = 10'000;

class Assembler {
 public:
  explicit Assembler(ProgramBuilder& builder) : builder_(builder) {}

  std::shared_ptr<const FeatureModel> run(const SourcePtr& source, FeatureFormat format) && {
    const std::string identity = files().identity_of(source->name());
    const auto read = format == FeatureFormat::uvl ? grammar::read_uvl : grammar::read_featureide;
    model_->files.try_emplace(identity, source, read(*source, pulse_));
    grow(identity, "", FeatureId{0});
    if (!errors_.empty()) throw InputError(std::move(errors_));

    for (const Submodel& submodel : model_->submodels) {
      for (const FeatureFile::Constraint& constraint : submodel.file->constraints)
        model_->rules.push_back({.kind = FeatureRule::Kind::cross_tree,
                                 .submodel = &submodel,
                                 .span = constraint.span,
                                 .constraint = &constraint});
    }
    std::ranges::sort(model_->tree.variables);
    return std::move(model_);
  }

 private:
  /// A feature on the way down to the current one, with its latest group.
  struct Ancestor {
    FeatureId feature;
    const FeatureGroup* group = nullptr;
    std::size_t group_rule = 0;
  };

  Files& files() { return *builder_.program().files; }

  // NOLINTBEGIN(misc-no-recursion): `deepest_include` bounds it

  // The root of an import is in the tree already, where the importing file has put it.
  void grow(const std::string& identity, std::string prefix, FeatureId root) {
    const auto& [source, file] = model_->files.at(identity);
    const Submodel& submodel =
        model_->submodels.emplace_back(Submodel{source.get(), &file, std::move(prefix), root});
    const std::size_t top = importers_.empty() ? 0 : path_.size() - 1;
    std::map<std::string_view, const FeatureFile::Import*> unplaced = imports_of(submodel);
    importers_.push_back(identity);
    for (const FeatureFile::Feature& feature : file.features) {
      builder_.control().tick();
      located(*source, feature.span, [&] {
        if (feature.depth > 0 || importers_.size() == 1)
          add(submodel, feature, top + feature.depth);
        for (const FeatureFile::Attribute& attribute : feature.attributes)
          model_->details.back().attributes.push_back(&attribute);
        if (feature.is_imported) graft(submodel, feature, unplaced);
      });
    }
    for (const auto& [alias, import] : unplaced) {
      load(submodel, *import);
      Diagnostic warning =
          error_at(*source, import->span, fmt::format("`{}` is not used", abridged(alias)),
                   "its features and constraints count once its root is in the tree");
      warning.is_warning = true;
      if (warned_.insert(import).second) builder_.program().warnings.push_back(std::move(warning));
    }
    importers_.pop_back();
  }

  void graft(const Submodel& submodel, const FeatureFile::Feature& feature,
             std::map<std::string_view, const FeatureFile::Import*>& unplaced) {
    const std::string alias = feature.name.substr(0, feature.name.rfind('.'));
    const auto import = unplaced.find(alias);
    if (import == unplaced.end()) {
      throw UnplacedError(
          fmt::format("`{}` is not imported, or is in the tree already", abridged(alias)),
          "list it under `imports`, with another name after `as` for each use");
    }
    const FeatureFile::Import& used = *unplaced.extract(import).mapped();
    const std::string identity = load(submodel, used);
    const std::string root = used.alias + '.' + model_->files.at(identity).second.features[0].name;
    if (feature.name != root)
      throw UnplacedError("only the root of an imported model can go in the tree",
                          fmt::format("that is `{}`", abridged(root)));
    if (model_->submodels.size() > most_submodels)
      throw UnplacedError(
          fmt::format("this goes past the limit of {} imports in all", grouped(most_submodels)), "",
          true);
    grow(identity, submodel.prefix + used.alias + '.', path_.back().feature);
  }

  // NOLINTEND(misc-no-recursion)

  static std::map<std::string_view, const FeatureFile::Import*> imports_of(
      const Submodel& submodel) {
    std::map<std::string_view, const FeatureFile::Import*> imports;
    for (const FeatureFile::Import& import : submodel.file->imports) {
      if (!imports.emplace(import.alias, &import).second)
        throw InputError(
            error_at(*submodel.source, import.span,
                     fmt::format("two imports are called `{}`", abridged(import.alias)),
                     "give one another name with `as`")
                .as(ErrorKind::name));
    }
    return imports;
  }

  // Returns the identity of the file.
  std::string load(const Submodel& submodel, const FeatureFile::Import& import) {
    return located(*submodel.source, import.span, [&] {
      const std::string path = files().path_from(*submodel.source, import.path);
      std::string identity = files().identity_of(path);
      check_for_cycle(identity);
      if (!model_->files.contains(identity)) {
        const SourcePtr source = files().open(path, builder_.control());
        files().allow(*source);
        model_->files.try_emplace(identity, source, grammar::read_uvl(*source, pulse_));
      }
      return identity;
    });
  }

  void check_for_cycle(const std::string& identity) const {
    const auto name_of = [&](const std::string& file) {
      return model_->files.at(file).first->name();
    };
    std::string cycle;
    for (auto file = std::ranges::find(importers_, identity); file != importers_.end(); ++file)
      cycle.append(name_of(*file)).append(" imports ");
    if (!cycle.empty())
      throw UnplacedError("these imports go round in a circle", cycle + name_of(identity));
    if (importers_.size() > deepest_include)
      throw UnplacedError(
          fmt::format("files import each other past the limit of {} deep", deepest_include), "",
          true);
  }

  void add(const Submodel& submodel, const FeatureFile::Feature& feature, std::size_t depth) {
    if (depth > deepest_tree)
      throw UnplacedError(
          fmt::format("this tree goes past the limit of {} levels", grouped(deepest_tree)), "",
          true);
    const auto id = id_at<FeatureId>(model_->tree.features.size());
    path_.resize(depth);
    const bool is_optional = depth > 0 && join_group(submodel, feature, id);
    if (depth == 0) model_->rules.push_back({FeatureRule::Kind::root, &submodel, feature.span, id});

    std::string name = submodel.prefix + feature.name;
    const Declaration where{submodel.source, feature.span.begin};
    if (const auto [known, is_new] = model_->by_name.emplace(name, id); !is_new)
      note_twin(submodel, feature, known->second);
    const Variable variable = variable_for(name, where);
    model_->tree.features.push_back({std::move(name), variable,
                                     depth == 0 ? none<FeatureId> : path_.back().feature,
                                     static_cast<std::uint32_t>(depth)});
    model_->tree.variables.push_back(variable);
    model_->details.push_back({where.source, feature.span, is_optional});
    path_.push_back({id});
  }

  // Returns whether the group is an optional one.
  bool join_group(const Submodel& submodel, const FeatureFile::Feature& feature, FeatureId id) {
    using Kind = FeatureRule::Kind;
    std::vector<FeatureRule>& rules = model_->rules;
    Ancestor& parent = path_.back();
    if (feature.group) parent = {parent.feature, &*feature.group, rules.size()};
    const FeatureGroup& group = *parent.group;
    if (group.kind == FeatureGroup::Kind::counted) {
      if (feature.group)
        rules.push_back({Kind::group, &submodel, group.span, parent.feature, &group});
      rules[parent.group_rule].members.push_back(id);
    }
    rules.push_back({Kind::parent, &submodel, feature.span, id});
    if (group.kind == FeatureGroup::Kind::mandatory)
      rules.push_back({Kind::mandatory, &submodel, feature.span, id});
    return group.kind == FeatureGroup::Kind::optional;
  }

  Variable variable_for(const std::string& name, Declaration where) {
    if (name.find_first_of("`\r\n") != std::string::npos)
      throw UnplacedError("tsat does not support a backtick or a line break in a name");
    const auto earlier = builder_.names().find(name);
    if (!earlier) return builder_.add_plain_variable(name, where);
    if (earlier->kind != Symbol::Kind::variable)
      throw UnplacedError(
          fmt::format("`{}` is already declared, and is not a boolean variable", abridged(name)));
    return Variable{earlier->number};
  }

  void note_twin(const Submodel& submodel, const FeatureFile::Feature& feature, FeatureId first) {
    const FeatureModel::Details& other = model_->details[index(first)];
    errors_.push_back(
        error_at(*submodel.source, feature.span,
                 fmt::format("there are two features called `{}`", abridged(feature.name)),
                 fmt::format("the other is at {}:{}", other.source->name(),
                             sources::Locator(*other.source).locate(other.span.begin).line))
            .as(ErrorKind::name));
    if (errors_.size() == grammar::most_errors) throw InputError(std::move(errors_));
  }

  ProgramBuilder& builder_;
  sources::Pulse pulse_ = [this] { builder_.control().check(); };
  std::shared_ptr<FeatureModel> model_ = std::make_shared<FeatureModel>();
  std::vector<Ancestor> path_;
  std::vector<std::string> importers_;  // the identities of the files that are being placed
  std::set<const FeatureFile::Import*> warned_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

std::shared_ptr<const FeatureModel> assemble(ProgramBuilder& builder, const SourcePtr& source,
                                             FeatureFormat format) {
  return Assembler(builder).run(source, format);
}

}  // namespace tsat::compiler
