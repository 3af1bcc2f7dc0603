#include "grammar/features/uvl_lines.hpp"

#include <fmt/format.h>

#include <utility>

#include "grammar/features/uvl_rules.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::grammar::uvl {
namespace {

/// What the actions of one line share.
struct Scan {
  [[noreturn]] void fail(Span span, std::string message, std::string hint = {},
                         ErrorKind kind = ErrorKind::syntax) const {
    throw InputError(error_at(source, span, std::move(message), std::move(hint)).as(kind));
  }
  [[noreturn]] void refuse(Span span, std::string_view what, std::string hint) const {
    fail(span, fmt::format("tsat does not support {}", what), std::move(hint), ErrorKind::value);
  }

  void push(NodeKind kind, Span span, std::string text) {
    formula.push_back({kind, span, 0, std::move(text)});
    operands.push_back(span);
  }
  void combine(NodeKind kind, std::size_t count) {
    const Span span{operands[operands.size() - count].begin, operands.back().end};
    operands.resize(operands.size() - count + 1);
    operands.back() = span;
    formula.push_back({kind, span, count});
  }
  std::size_t operands_from(Offset begin) const {
    return static_cast<std::size_t>(operands.end() -
                                    std::ranges::lower_bound(operands, begin, {}, &Span::begin));
  }
  /// The last operand takes in the brackets or the sign round it.
  void widen(Span span) { operands.back() = span; }

  void descend(Span span) {
    if (++depth <= deepest_nesting) return;
    fail(span, fmt::format("this is nested past the limit of {} deep", deepest_nesting), "",
         ErrorKind::limit);
  }

  // On one line, and without its comments.

  const Source& source;
  FeatureFile* file = nullptr;
  ReadLine line{};
  std::string name{};  // the latest, with its parts joined by dots
  std::vector<FeatureFile::Node> formula{};
  std::vector<Span> operands{};  // of `formula`, that no operator has taken yet
  std::vector<Span> skipped{};
  std::vector<Offset> brackets{};  // that are open
  std::size_t depth = 0;
};

std::string_view advice_for(std::string_view found, std::string_view wanted) {
  if (found.starts_with('>') || found.starts_with("->")) return "UVL's arrows are `=>` and `<=>`";
  if (found.starts_with('&') || found.starts_with('|'))
    return "UVL writes one `&` or `|` between two features";
  if (found.starts_with('#')) return "a comment starts with `//`";
  if (found == "requires" || found == "excludes") return "write `A => B`, or `A => !B`";
  if (found.empty() && wanted.starts_with("a feature"))
    return "a line goes on only inside parentheses";
  if (wanted.starts_with("a group"))
    return "a feature's children go under one of those, in lower case";
  if (wanted.starts_with("`features`")) return "the lines of a section are indented under it";
  if (found == "mandatory" || found == "optional" || found == "alternative" || found == "or")
    return "a group goes on a line of its own, indented under its feature";
  const bool may_be_name = wanted.starts_with("`{`") ||
                           (wanted == "a feature" && !found.empty() && is_digit(found.front()));
  return may_be_name
             ? "a name goes in double quotes unless it is one word that starts with a letter"
             : "";
}

void add_name_part(Scan& scan, Span span) {
  std::string_view part = scan.source.text(span);
  if (part.starts_with('"')) part = part.substr(1, part.size() - 2);
  if (part.empty()) scan.fail(span, "this name is empty");
  if (part.find('.') != std::string_view::npos)
    scan.fail(span, "a name cannot have a dot in it",
              "in UVL, dots part the names of imports, features and attributes");
  if (!is_utf8(part)) scan.fail(span, "this name is not UTF-8", "save the file as UTF-8");
  scan.name.append(scan.name.empty() ? "" : ".").append(is_ascii(part) ? part : to_nfc(part));
}

// Each overload of `act` is the action of one rule.
template <typename Rule>
struct On {};

template <Words Wanted>
void act(On<Missing<Wanted>> /*rule*/, Scan& scan, Span span) {
  const Span found = word_at(scan.source, span.begin);
  if (found.begin == scan.source.size() && !scan.brackets.empty())
    scan.fail({scan.brackets.back(), scan.brackets.back() + 1}, "this bracket is never closed");
  const std::string_view wanted = Wanted.letters;
  scan.fail(found, fmt::format("expected {}, found {}", wanted, describe_found(scan.source, found)),
            std::string(advice_for(scan.source.text(found), wanted)));
}
void act(On<OpenComment> /*rule*/, Scan& scan, Span span) {
  scan.fail(span, "this comment is never closed", "end it with `*/`");
}
void act(On<Skipped> /*rule*/, Scan& scan, Span span) { scan.skipped.push_back(span); }
bool act(On<InBrackets> /*rule*/, Scan& scan, Span /*span*/) { return !scan.brackets.empty(); }
void act(On<Deeper> /*rule*/, Scan& scan, Span span) { scan.descend(span); }
void act(On<Shallower> /*rule*/, Scan& scan, Span /*span*/) { --scan.depth; }
template <char Bracket>
void act(On<Opener<Bracket>> /*rule*/, Scan& scan, Span span) {
  scan.descend(span);
  scan.brackets.push_back(span.begin);
}
template <char Bracket>
void act(On<Closer<Bracket>> /*rule*/, Scan& scan, Span /*span*/) {
  --scan.depth;
  scan.brackets.pop_back();
}

void act(On<Id> /*rule*/, Scan& scan, Span span) { add_name_part(scan, span); }
void act(On<FirstId> /*rule*/, Scan& scan, Span span) {
  scan.name.clear();
  add_name_part(scan, span);
}

void act(On<NumberOperand> /*rule*/, Scan& scan, Span span) {
  scan.push(NodeKind::number, span, std::string(scan.source.text(span)));
}
void act(On<NamedOperand> /*rule*/, Scan& scan, Span span) {
  scan.push(NodeKind::reference, span, scan.name);
}
void act(On<Argument> /*rule*/, Scan& scan, Span span) {
  scan.push(NodeKind::argument, span, scan.name);
}
void act(On<StringOperand> /*rule*/, Scan& scan, Span span) {
  scan.refuse(span, "strings in constraints", "a feature's name goes in double quotes");
}
void act(On<Function> /*rule*/, Scan& scan, Span span) {
  const std::string_view function = scan.source.text(span);
  if (function == "sum") return;
  scan.refuse(
      span,
      fmt::format("the {}function `{}`", function == "len" ? "string " : "", abridged(function)),
      "its only function is `sum`");
}
void act(On<Call> /*rule*/, Scan& scan, Span span) {
  const std::size_t count = scan.operands_from(span.begin);
  if (count != 1 && count != 2)
    scan.fail(span, "`sum` takes an attribute, and perhaps a feature",
              "write `sum(Price)` or `sum(Extras, Price)`");
  scan.combine(NodeKind::sum, count);
  scan.widen(scan.formula.back().span = span);
}
void act(On<Group> /*rule*/, Scan& scan, Span span) { scan.widen(span); }
void act(On<Negation> /*rule*/, Scan& scan, Span span) {
  scan.widen({span.begin, scan.operands.back().end});
  scan.combine(NodeKind::negation, 1);
}
template <NodeKind Kind, typename Operator, typename Operand>
void act(On<Infix<Kind, Operator, Operand>> /*rule*/, Scan& scan, Span /*span*/) {
  scan.combine(Kind, 2);
}
template <NodeKind Kind, char Operator, typename Operand>
void act(On<Junction<Kind, Operator, Operand>> /*rule*/, Scan& scan, Span span) {
  if (const std::size_t count = scan.operands_from(span.begin); count > 1)
    scan.combine(Kind, count);
}
void act(On<WholeConstraint> /*rule*/, Scan& scan, Span /*span*/) {
  const Span span = scan.operands.back();
  scan.file->constraints.push_back(
      {span, without_gaps(scan.source, span, scan.skipped), std::exchange(scan.formula, {})});
  scan.operands.clear();
}

// Constraints can name only the attributes that are not inside another.
void act(On<Key> /*rule*/, Scan& scan, Span /*span*/) {
  if (scan.brackets.size() == 1) scan.file->features.back().attributes.push_back({scan.name});
}
void act(On<NumberValue> /*rule*/, Scan& scan, Span span) {
  if (scan.brackets.size() == 1)
    scan.file->features.back().attributes.back().number = scan.source.text(span);
}

void act(On<Least> /*rule*/, Scan& scan, Span span) {
  scan.line.group.least = scan.line.group.most = number_in(scan.source.text(span));
}
void act(On<Most> /*rule*/, Scan& scan, Span span) {
  scan.line.group.most = number_in(scan.source.text(span));  // `*` is unbounded
}
void act(On<GroupHead> /*rule*/, Scan& scan, Span span) {
  FeatureGroup& group = scan.line.group;
  const std::string_view word = scan.source.text(group.span = span);
  if (word == "optional") group.kind = FeatureGroup::Kind::optional;
  if (word == "mandatory") group.kind = FeatureGroup::Kind::mandatory;
  if (word == "or" || word == "alternative") group.least = 1;
  if (word == "alternative") group.most = 1;
  if (group.least > group.most)
    scan.fail(span, "this group's least is more than its most", "", ErrorKind::value);
  scan.line.inner = LineKind::feature;
}

void act(On<Type> /*rule*/, Scan& scan, Span span) {
  if (const std::string_view type = scan.source.text(span); type != "Boolean")
    scan.refuse(span, fmt::format("typed features, such as this `{}`", type),
                "declare it in a `.tsat` file beside the model: `var n in 1..9`");
}
void act(On<FeatureCardinality> /*rule*/, Scan& scan, Span span) {
  scan.refuse(span, "feature cardinality", "write each copy as a feature of its own");
}
void act(On<FeatureName> /*rule*/, Scan& scan, Span span) {
  scan.file->features.push_back(
      {.name = scan.name, .span = span, .is_imported = scan.name.find('.') != std::string::npos});
  scan.line.inner = LineKind::group;
}

void act(On<WayOut> /*rule*/, Scan& scan, Span span) {
  scan.fail(word_at(scan.source, span.begin),
            "an import must stay in this model's folder, or below it",
            "`parts.engine` is the file parts/engine.uvl", ErrorKind::file);
}
void act(On<ImportPath> /*rule*/, Scan& scan, Span span) {
  if (scan.name.find_first_of("/\\") != std::string::npos) act(On<WayOut>(), scan, span);
  if (scan.name.ends_with(".uvl"))
    scan.fail(span, "an import has no extension", "leave out `.uvl`");
  std::string path = scan.name;
  std::ranges::replace(path, '.', '/');
  scan.file->imports.push_back({path + ".uvl", scan.name, span});
}
void act(On<Alias> /*rule*/, Scan& scan, Span /*span*/) {
  scan.file->imports.back().alias = scan.name;
}

void act(On<SectionWord> /*rule*/, Scan& scan, Span span) {
  const std::string_view word = scan.source.text(span);
  scan.line.inner = word == "include"    ? LineKind::level
                    : word == "imports"  ? LineKind::import
                    : word == "features" ? LineKind::feature
                                         : LineKind::constraint;
}

template <typename Rule>
struct Action : peg::nothing<Rule> {};
template <typename Rule>
  requires requires(Scan& scan) { act(On<Rule>(), scan, Span()); }
struct Action<Rule> {
  template <typename Match>
  static auto apply(const Match& match, Scan& scan) {
    return act(On<Rule>(), scan,
               {offset_in(scan.source, match.begin()), offset_in(scan.source, match.end())});
  }
};

template <typename Rule>
Offset run(Scan& scan, Offset offset) {
  Input in = input_from(scan.source, offset);
  peg::parse<Rule, Action>(in, scan);
  return offset_in(scan.source, in.current());
}

}  // namespace

Offset skip_gap(const Source& source, Offset offset) {
  Scan scan{source};
  return run<Gap>(scan, offset);
}

ReadLine read_line(const Source& source, Offset offset, LineKind kind, FeatureFile& file) {
  Scan scan{source, &file};
  switch (kind) {
    case LineKind::section: offset = run<SectionLine>(scan, offset); break;
    case LineKind::level: offset = run<LevelLine>(scan, offset); break;
    case LineKind::import: offset = run<ImportLine>(scan, offset); break;
    case LineKind::feature: offset = run<FeatureLine>(scan, offset); break;
    case LineKind::group: offset = run<GroupLine>(scan, offset); break;
    case LineKind::constraint: offset = run<ConstraintLine>(scan, offset); break;
    case LineKind::nothing:
      scan.fail(word_at(source, offset), "nothing can be indented under the line above",
                "a constraint goes on in the next line only inside parentheses");
  }
  scan.line.next = offset;
  return scan.line;
}

}  // namespace tsat::grammar::uvl
