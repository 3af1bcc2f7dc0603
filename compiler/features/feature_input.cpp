#include "compiler/features/feature_input.hpp"

#include <fmt/format.h>

#include "compiler/features/assembly.hpp"
#include "compiler/features/rule_logic.hpp"
#include "compiler/logic/flat_text.hpp"
#include "compiler/logic/lowering.hpp"
#include "grammar/tsat/parser.hpp"

namespace tsat::compiler {
namespace {

using RuleKind = FeatureRule::Kind;

std::string amount_in_words(const FeatureGroup& group) {
  const auto number = [](std::uint64_t n) { return n == 1 ? "one" : grouped(n); };
  if (group.least == group.most) return "needs exactly " + number(group.least);
  if (group.most == FeatureGroup::unbounded)
    return group.least == 0 ? "allows any" : "needs at least " + number(group.least);
  if (group.least == 0) return "allows at most " + number(group.most);
  return fmt::format("needs {} to {}", grouped(group.least), grouped(group.most));
}

std::string text_of(const FeatureTree& tree, const FeatureRule& rule) {
  const Feature& feature = tree[rule.feature];
  switch (rule.kind) {
    case RuleKind::root: return feature.name + " is the root";
    case RuleKind::parent: return feature.name + " needs its parent " + tree[feature.parent].name;
    case RuleKind::mandatory: return feature.name + " is mandatory in " + tree[feature.parent].name;
    case RuleKind::cross_tree: return rule.constraint->text;
    case RuleKind::group: break;
  }
  std::string text = fmt::format("{} {} of ", feature.name, amount_in_words(*rule.group));
  for (const char* separator = ""; const FeatureId member : rule.members)
    text.append(std::exchange(separator, ", ")).append(tree[member].name);
  return text;
}

/// Of a stretch of rules that are all of one file.
struct FeatureOrigins final : Origins {
  FeatureOrigins(std::shared_ptr<const FeatureModel> whole, std::size_t first)
      : model(std::move(whole)), first_rule(first) {}

  void describe(const OriginQuery& query) const override {
    const Source& source = *model->rules[first_rule].submodel->source;
    sources::Locator locator(source);
    Circuit scratch;
    const Workshop workshop{query.circuit != nullptr ? *query.circuit : scratch,
                            query.program.names, query.program.limit, query.control};
    for (const ConstraintId id : query.ids) {
      const FeatureRule& rule = model->rules[first_rule + index(id) - index(query.first)];
      Origin origin;
      origin.file = source.name();
      origin.position = locator.locate(rule.span.begin);
      origin.is_prose = rule.kind != RuleKind::cross_tree;
      if (query.circuit != nullptr) origin.formula = formula_of(*model, rule, workshop);
      if (query.detail >= Detail::words) {
        origin.text = text_of(model->tree, rule);
        if (!origin.is_prose) origin.label = rule.constraint->label;
        if (const std::string& prefix = rule.submodel->prefix; !origin.is_prose && !prefix.empty())
          origin.note = fmt::format("imported as `{}`", prefix.substr(0, prefix.size() - 1));
      }
      if (query.detail == Detail::flat) {
        if (origin.is_prose) origin.label = origin.text;
        spell_flat(workshop.circuit, workshop.names, formula_of(*model, rule, workshop), {},
                   origin);
        scratch.truncate(0);
      }
      query.visit(id, origin);
    }
  }

  std::optional<Claim> claim(const Program& program, Literal literal) const override {
    if (first_rule > 0 || !model->tree.has(literal.variable())) return std::nullopt;
    return Claim{"", program.names.plain_name(literal.variable()),
                 literal.negative() ? "deselected" : "selected"};
  }

  std::vector<FeatureSite> features(const Program& /*program*/) const override {
    std::vector<FeatureSite> sites;
    std::map<const Source*, sources::Locator> locators;
    for (std::size_t i = 0; first_rule == 0 && i < model->details.size(); ++i) {
      const auto& [source, span, is_optional, attributes] = model->details[i];
      const Feature& feature = model->tree.features[i];
      sites.push_back({feature.variable, source,
                       locators.try_emplace(source, *source).first->second.locate(span),
                       i == 0 ? none<Variable> : model->tree[feature.parent].variable,
                       is_optional});
    }
    return sites;
  }

  std::shared_ptr<const FeatureModel> model;
  std::size_t first_rule;
};

// The constraints of an input are of one file, and either all the tree's or all across it.
void begin_input_at(ProgramBuilder& builder, const std::shared_ptr<const FeatureModel>& model,
                    std::size_t place) {
  const FeatureRule& rule = model->rules[place];
  const bool is_cross_tree = rule.kind == RuleKind::cross_tree;
  if (place > 0 && model->rules[place - 1].submodel == rule.submodel &&
      (model->rules[place - 1].kind == RuleKind::cross_tree) == is_cross_tree)
    return;
  builder.begin_input<FeatureOrigins>(rule.submodel->source->name(), model, place);
  Input& input = builder.program().inputs.back();
  input.has_statements = is_cross_tree;
  if (place == 0) input.figure = std::shared_ptr<const FeatureTree>(model, &model->tree);
}

}  // namespace

void add_feature_model(ProgramBuilder& builder, const SourcePtr& source, FeatureFormat format) {
  const std::shared_ptr<const FeatureModel> model = assemble(builder, source, format);
  Circuit circuit;
  const Workshop workshop{circuit, builder.names(), builder.limit(), builder.control()};
  Lowering lowering(circuit, builder.names(), builder.writer());
  std::vector<Diagnostic> errors;
  for (std::size_t place = 0; place < model->rules.size() && errors.size() < grammar::most_errors;
       ++place) {
    const FeatureRule& rule = model->rules[place];
    builder.control().tick();
    begin_input_at(builder, model, place);
    try {
      located(*rule.submodel->source, rule.span,
              [&] { lowering.lower(formula_of(*model, rule, workshop)); });
    } catch (const InputError& error) {
      errors.push_back(error.diagnostics.front());
      if (errors.back().kind == ErrorKind::limit) break;
    }
    circuit.truncate(0);
  }
  if (!errors.empty()) throw InputError(std::move(errors));
}

}  // namespace tsat::compiler
