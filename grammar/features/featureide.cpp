// FeatureIDE's XML.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <utility>

#include "grammar/features/feature_file.hpp"

namespace tsat::grammar {
namespace {

using NodeKind = FeatureFile::Node::Kind;

constexpr std::size_t deepest_rule = 1000;

struct Connective {
  std::string_view tag;
  NodeKind kind;
  std::size_t arity;  ///< 0 for any but none
  std::string_view before, between, after;
  int looseness;  ///< of its spelling in UVL
};

constexpr std::array<Connective, 6> connectives{{
    {"not", NodeKind::negation, 1, "!", "", "", 0},
    {"atmost1", NodeKind::at_most_one, 0, "at_most_one(", ", ", ")", 0},
    {"conj", NodeKind::conjunction, 0, "", " & ", "", 1},
    {"disj", NodeKind::disjunction, 0, "", " | ", "", 2},
    {"imp", NodeKind::implication, 2, "", " => ", "", 3},
    {"eq", NodeKind::equivalence, 2, "", " <=> ", "", 3},
}};

bool is_one_of(pugi::xml_node element, std::initializer_list<std::string_view> tags) {
  return std::ranges::find(tags, std::string_view(element.name())) != tags.end();
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

class XmlReader {
 public:
  XmlReader(const Source& source, const Pulse& pulse) : source_(source), pulse_(pulse) {}

  FeatureFile run() && {
    const pugi::xml_node root = parse();
    if (!is_one_of(root, {"featureModel", "extendedFeatureModel"}))
      fail(root, fmt::format("this XML is not a FeatureIDE model, as its root is {}", tag_of(root)),
           "FeatureIDE's is `<featureModel>`");
    for (const pugi::xml_node section : parts_of(root)) {
      if (!is_one_of(section, {"struct", "constraints"})) refuse(section);
      for (const pugi::xml_node part : parts_of(section))
        is_one_of(section, {"struct"}) ? read_tree(part) : read_rule(part);
    }
    if (file_.features.empty())
      fail(root, "there is no feature in this file", "they go in `<struct>`");
    return std::move(file_);
  }

 private:
  struct Pending {
    pugi::xml_node element;
    std::size_t depth;
    std::optional<FeatureGroup> group;
  };

  pugi::xml_node parse() {
    const pugi::xml_parse_result result = document_.load_buffer(
        source_.text().data(), source_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
      const Offset offset = std::min(static_cast<Offset>(result.offset), source_.size());
      throw InputError(error_at(source_, {offset, offset},
                                "this is not well-formed XML: " + lower_case(result.description()))
                           .as(ErrorKind::syntax));
    }
    const std::vector<pugi::xml_node> roots = parts_of(document_);
    if (roots.size() > 1)
      fail(roots[1], "this is a second root element", "give each model a file of its own");
    return document_.document_element();
  }

  // The child elements, but for those that say nothing of which configurations there are.
  std::vector<pugi::xml_node> parts_of(pugi::xml_node element) const {
    std::vector<pugi::xml_node> parts;
    for (const pugi::xml_node child : element.children()) {
      if (child.type() != pugi::node_element) {
        if (is_one_of(element, {"struct", "constraints", "rule"}))
          fail(element, fmt::format("{} holds elements, and not text", tag_of(element)));
      } else if (!is_one_of(child,
                            {"description", "graphics", "property", "properties", "attribute",
                             "tags", "calculations", "comments", "featureOrder"})) {
        parts.push_back(child);
      }
    }
    return parts;
  }

  void read_tree(pugi::xml_node root) {
    if (!file_.features.empty()) fail(root, "this is a second root", "a feature tree has just one");
    for (std::vector<Pending> pending{{root, 0, std::nullopt}}; !pending.empty();) {
      const auto [element, depth, group] = pending.back();
      pending.pop_back();
      if (!is_one_of(element, {"and", "or", "alt", "feature"})) refuse(element);
      file_.features.push_back(
          {name_in(element, element.attribute("name").value()), span_of(element), depth, group});
      const std::vector<pugi::xml_node> children = parts_of(element);
      for (std::size_t i = children.size(); i-- > 0;)
        pending.push_back({children[i], depth + 1, group_at(element, children, i)});
    }
  }

  // The group that a child starts, if it does.
  std::optional<FeatureGroup> group_at(pugi::xml_node parent,
                                       const std::vector<pugi::xml_node>& children,
                                       std::size_t place) const {
    if (is_one_of(parent, {"or", "alt"})) {
      if (place > 0) return std::nullopt;
      return FeatureGroup{FeatureGroup::Kind::counted, span_of(parent), 1,
                          is_one_of(parent, {"alt"}) ? 1 : FeatureGroup::unbounded};
    }
    return FeatureGroup{is_mandatory(children[place]) ? FeatureGroup::Kind::mandatory
                                                      : FeatureGroup::Kind::optional,
                        span_of(children[place])};
  }

  bool is_mandatory(pugi::xml_node element) const {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (const std::string_view name = attribute.name();
          name != "mandatory" && lower_case(name).starts_with("mand"))
        fail(element, fmt::format("FeatureIDE has no attribute `{}`", abridged(name)),
             "did you mean `mandatory`?");
    }
    const std::string value =
        lower_case(trimmed(element.attribute("mandatory").as_string("false")));
    if (value != "true" && value != "false")
      fail(element, fmt::format("`mandatory` is `true` or `false`, and not `{}`", abridged(value)));
    return value == "true";
  }

  void read_rule(pugi::xml_node rule) {
    if (!is_one_of(rule, {"rule"})) refuse(rule);
    const std::vector<pugi::xml_node> formulas = parts_of(rule);
    if (formulas.size() != 1)
      fail(rule, fmt::format("a rule has one formula, and this has {}", grouped(formulas.size())));
    FeatureFile::Constraint& constraint = file_.constraints.emplace_back();
    constraint.span = span_of(rule);
    if (const std::string_view words = trimmed(rule.child("description").text().get());
        !words.empty() && is_utf8(words))
      constraint.label = to_nfc(trimmed(words.substr(0, words.find('\n'))));
    read_formula(formulas.front(), INT32_MAX, 0);
  }

  // NOLINTNEXTLINE(misc-no-recursion): `deepest_rule` bounds it
  void read_formula(pugi::xml_node element, int outer_looseness, std::size_t depth) {
    FeatureFile::Constraint& constraint = file_.constraints.back();
    if (is_one_of(element, {"var"})) {
      const std::string name = name_in(element, element.text().get());
      constraint.text += name_length(name) == name.size() ? name : '"' + name + '"';
      constraint.formula.push_back({NodeKind::reference, span_of(element), 0, name});
      return;
    }
    const std::vector<pugi::xml_node> operands = parts_of(element);
    const Connective& connective = connective_of(element, operands.size(), depth);
    const bool is_alone = operands.size() == 1 && connective.looseness > 0;
    const bool needs_brackets =
        !is_alone && connective.looseness > 0 && connective.looseness >= outer_looseness;
    constraint.text.append(needs_brackets ? "(" : "").append(connective.before);
    for (std::string_view separator; const pugi::xml_node operand : operands) {
      constraint.text += std::exchange(separator, connective.between);
      read_formula(operand, is_alone ? outer_looseness : connective.looseness, depth + 1);
    }
    constraint.text.append(connective.after).append(needs_brackets ? ")" : "");
    constraint.formula.push_back({connective.kind, span_of(element), operands.size()});
  }

  const Connective& connective_of(pugi::xml_node element, std::size_t operands,
                                  std::size_t depth) const {
    const auto* const found =
        std::ranges::find(connectives, std::string_view(element.name()), &Connective::tag);
    if (found == connectives.end()) refuse(element);
    if (depth == deepest_rule)
      fail(element, fmt::format("this is nested past the limit of {} deep", grouped(deepest_rule)),
           "", ErrorKind::limit);
    if (found->arity == 0 ? operands == 0 : operands != found->arity)
      fail(element, fmt::format("{} takes {}, and this has {}", tag_of(element),
                                found->arity == 0 ? "operands" : counted(found->arity, "operand"),
                                grouped(operands)));
    return *found;
  }

  std::string name_in(pugi::xml_node element, std::string_view text) {
    if (++names_ % 1024 == 0) pulse_();
    text = trimmed(text);
    if (text.empty()) fail(element, fmt::format("this {} names no feature", tag_of(element)));
    if (!is_utf8(text)) fail(element, "this name is not UTF-8", "save the file as UTF-8");
    return is_ascii(text) ? std::string(text) : to_nfc(text);
  }

  // Its `<` and its tag.
  static Span span_of(pugi::xml_node element) {
    const auto tag = static_cast<Offset>(element.offset_debug());
    return {tag - 1, tag + static_cast<Offset>(std::string_view(element.name()).size())};
  }
  static std::string tag_of(pugi::xml_node element) {
    return fmt::format("`<{}>`", abridged(element.name()));
  }

  [[noreturn]] void refuse(pugi::xml_node element) const {
    fail(element,
         fmt::format("tsat does not support {} in {}", tag_of(element), tag_of(element.parent())),
         "", ErrorKind::value);
  }
  [[noreturn]] void fail(pugi::xml_node element, std::string message, std::string hint = {},
                         ErrorKind kind = ErrorKind::syntax) const {
    throw InputError(
        error_at(source_, span_of(element), std::move(message), std::move(hint)).as(kind));
  }

  const Source& source_;
  const Pulse& pulse_;
  pugi::xml_document document_;
  FeatureFile file_;
  std::size_t names_ = 0;
};

}  // namespace

FeatureFile read_featureide(const Source& source, const Pulse& pulse) {
  return XmlReader(source, pulse).run();
}

bool starts_with_tag(const Source& source) {
  return trimmed(source.text().substr(0, 4096)).starts_with('<');
}

}  // namespace tsat::grammar
