#include "compiler/features/rule_logic.hpp"

#include <fmt/format.h>

#include <variant>

#include "compiler/features/fraction.hpp"

namespace tsat::compiler {
namespace {

using Node = FeatureFile::Node;
using NodeKind = Node::Kind;

Term selected(const FeatureModel& model, FeatureId feature) {
  return Term(Literal(model.tree[feature].variable));
}

/// Evaluates a cross-tree constraint. An attribute counts only while its feature is selected.
class Evaluation {
 public:
  Evaluation(const FeatureModel& model, const Submodel& submodel, const Workshop& workshop)
      : model_(model), submodel_(submodel), workshop_(workshop), circuit_(workshop.circuit) {}

  Term run(std::span<const Node> formula) {
    for (const Node& node : formula) {
      workshop_.control.tick();
      Value value = located(*submodel_.source, node.span,
                            [&] { return apply(node, std::span(stack_).last(node.operands)); });
      stack_.resize(stack_.size() - node.operands);
      stack_.push_back({&node, std::move(value)});
    }
    return truth(stack_.back());
  }

 private:
  using Value = std::variant<std::monostate, Term, Fraction>;
  struct Operand {
    const Node* node = nullptr;
    Value value;
  };

  Value apply(const Node& node, std::span<Operand> operands) {
    switch (node.kind) {
      case NodeKind::reference: return look_up(node);
      case NodeKind::number: return Fraction::of_decimal(node.text);
      case NodeKind::argument: return {};
      case NodeKind::sum: return sum(*operands.front().node, *operands.back().node);
      case NodeKind::negation: return ~truth(operands[0]);
      case NodeKind::conjunction: return circuit_.all(truths(operands));
      case NodeKind::disjunction: return circuit_.any(truths(operands));
      case NodeKind::at_most_one: return circuit_.at_most(1, truths(operands));
      case NodeKind::implication: return circuit_.implies(truth(operands[0]), truth(operands[1]));
      case NodeKind::equivalence: return ~circuit_.differ(truth(operands[0]), truth(operands[1]));
      case NodeKind::plus:
      case NodeKind::minus:
        return std::move(
            number(operands[0]).add(node.kind == NodeKind::plus ? 1 : -1, number(operands[1])));
      case NodeKind::times: return number(operands[0]).times(number(operands[1]));
      case NodeKind::divide: return number(operands[0]).times(number(operands[1]).reciprocal());
      case NodeKind::equal:
      case NodeKind::unequal:
      case NodeKind::less:
      case NodeKind::at_most:
      case NodeKind::greater:
      case NodeKind::at_least: break;
    }
    return compare(node.kind, number(operands[0]).add(-1, number(operands[1])).numerator());
  }

  Term compare(NodeKind relation, const Linear& difference) {
    Comparator comparator = workshop_.comparator();
    const Linear zero;
    if (relation == NodeKind::equal || relation == NodeKind::unequal)
      return comparator.equal(difference, zero).negated_if(relation == NodeKind::unequal);
    if (relation == NodeKind::less || relation == NodeKind::at_most)
      return comparator.at_most(difference, zero, relation == NodeKind::less ? 1 : 0);
    return comparator.at_most(zero, difference, relation == NodeKind::greater ? 1 : 0);
  }

  std::optional<FeatureId> find(std::string_view name) const {
    const auto found = model_.by_name.find(std::string(submodel_.prefix).append(name));
    return found == model_.by_name.end() ? std::nullopt : std::optional(found->second);
  }

  Value look_up(const Node& reference) const {
    const std::string_view name = reference.text;
    if (const auto feature = find(name)) return selected(model_, *feature);
    const std::size_t dot = name.rfind('.');
    const auto owner = dot == std::string_view::npos ? std::nullopt : find(name.substr(0, dot));
    if (!owner) reject_feature(reference);
    return total(name.substr(dot + 1), *owner, false);
  }

  // The feature comes first in UVL's grammar, and last in many of its files.
  Fraction sum(const Node& first, const Node& last) const {
    if (&first == &last) return total(first.text, submodel_.root, true);
    if (const auto top = find(first.text)) return total(last.text, *top, true);
    if (const auto top = find(last.text)) return total(first.text, *top, true);
    reject_feature(first);
  }

  Fraction total(std::string_view name, FeatureId top, bool with_those_below) const {
    std::optional<Fraction> result;
    Suggestion suggestion(name);
    const std::vector<Feature>& features = model_.tree.features;
    std::size_t place = index(top);
    do {
      workshop_.control.tick();
      if (const auto value = value_of(name, place, suggestion)) {
        if (!result) result.emplace();
        result->add(1, value->times(Fraction(selected(model_, id_at<FeatureId>(place)))));
      }
      ++place;
    } while (with_those_below && place < features.size() &&
             features[place].depth > model_.tree[top].depth);
    if (result) return std::move(*result);
    throw UnplacedError(
        fmt::format("`{}` has no attribute `{}`{}", abridged(model_.tree[top].name), abridged(name),
                    with_those_below ? ", nor has a feature below it" : ""),
        suggestion.hint());
  }

  std::optional<Fraction> value_of(std::string_view name, std::size_t feature,
                                   Suggestion& suggestion) const {
    std::optional<Fraction> value;
    for (const FeatureFile::Attribute* const attribute : model_.details[feature].attributes) {
      if (attribute->name != name) {
        if (sources::lower_case(attribute->name) == sources::lower_case(name))
          throw UnplacedError(fmt::format("`{}` has the attribute `{}`, and this says `{}`",
                                          abridged(model_.tree.features[feature].name),
                                          abridged(attribute->name), abridged(name)),
                              "spell them alike");
        suggestion.consider(attribute->name);
      } else if (value || attribute->number.empty()) {
        throw UnplacedError(fmt::format("the attribute `{}` of `{}` is {}", abridged(name),
                                        abridged(model_.tree.features[feature].name),
                                        value ? "given twice" : "not a number"));
      } else {
        value = Fraction::of_decimal(attribute->number);
      }
    }
    return value;
  }

  [[noreturn]] void reject_feature(const Node& reference) const {
    Suggestion suggestion(reference.text);
    for (const Feature& feature : model_.tree.features) {
      if (feature.name.starts_with(submodel_.prefix))
        suggestion.consider(std::string_view(feature.name).substr(submodel_.prefix.size()));
    }
    fail(reference, fmt::format("there is no feature `{}`", abridged(reference.text)),
         suggestion.hint(), ErrorKind::name);
  }

  Term truth(const Operand& operand) const {
    if (const auto* const term = std::get_if<Term>(&operand.value)) return *term;
    fail(*operand.node, "expected a feature or a comparison, found a number",
         "compare it: `… > 0`");
  }
  std::span<Term> truths(std::span<const Operand> operands) {
    terms_.clear();
    for (const Operand& operand : operands) terms_.push_back(truth(operand));
    return terms_;
  }
  Fraction& number(Operand& operand) const {
    if (auto* const fraction = std::get_if<Fraction>(&operand.value)) return *fraction;
    fail(*operand.node, "expected a number, found something that is true or false",
         "arithmetic takes numbers and attributes, such as `Camera.Price`");
  }

  [[noreturn]] void fail(const Node& node, std::string message, std::string hint,
                         ErrorKind kind = ErrorKind::value) const {
    throw InputError(
        error_at(*submodel_.source, node.span, std::move(message), std::move(hint)).as(kind));
  }

  const FeatureModel& model_;
  const Submodel& submodel_;
  const Workshop& workshop_;
  Circuit& circuit_;
  std::vector<Operand> stack_;
  std::vector<Term> terms_;
};

// The members need their parent anyway, so the upper bound has no condition, and can stay binary.
Term group_formula(const FeatureModel& model, const FeatureRule& rule, Circuit& circuit) {
  const auto at_most = [&](std::uint64_t bound) {
    std::vector<Term> members;
    members.reserve(rule.members.size());
    for (const FeatureId member : rule.members) members.push_back(selected(model, member));
    return circuit.at_most(
        static_cast<std::int64_t>(std::min<std::uint64_t>(bound, members.size())), members);
  };
  const Term has_enough =
      rule.group->least == 0 ? Term::constant(true) : ~at_most(rule.group->least - 1);
  std::array bounds{circuit.implies(selected(model, rule.feature), has_enough),
                    at_most(rule.group->most)};
  return circuit.all(bounds);
}

}  // namespace

Term formula_of(const FeatureModel& model, const FeatureRule& rule, const Workshop& workshop) {
  const Term feature = selected(model, rule.feature);
  const FeatureId parent = model.tree[rule.feature].parent;
  switch (rule.kind) {
    case FeatureRule::Kind::root: return feature;
    case FeatureRule::Kind::parent:
      return workshop.circuit.implies(feature, selected(model, parent));
    case FeatureRule::Kind::mandatory:
      return workshop.circuit.implies(selected(model, parent), feature);
    case FeatureRule::Kind::group: return group_formula(model, rule, workshop.circuit);
    case FeatureRule::Kind::cross_tree: break;
  }
  return Evaluation(model, *rule.submodel, workshop).run(rule.constraint->formula);
}

}  // namespace tsat::compiler
