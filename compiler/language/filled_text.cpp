#include "compiler/language/filled_text.hpp"

#include "compiler/language/lists.hpp"

namespace tsat::compiler {
namespace {

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`
class Filler {
 public:
  Filler(Evaluator& evaluator, const Program& program)
      : evaluator_(evaluator), tree_(evaluator.tree()), program_(program) {}

  std::string fill(const Node& node, Kind parent) {
    if (auto known = as_constant(node, parent)) return std::move(*known);
    if (node.kind == Kind::name) return as_variable(node, parent);
    if (node.kind == Kind::member || node.kind == Kind::string) return tree_.spelling(node.span);
    if (node.kind == Kind::comprehension && parent == Kind::call) {
      if (auto members = written_out(node)) return std::move(*members);
    }
    const Rewind rewind(unbound_);
    if (node.kind == Kind::comprehension) {
      for (const Node& part : tree_.children(tree_.child(node, 1))) {
        if (part.kind == Kind::binding) unbind(tree_.child(part));
      }
    }
    std::string text;
    Offset done = node.span.begin;
    for (const Node& child : tree_.children(node)) {
      text += between(done, child.span.begin);
      const bool is_own_name =
          (node.kind == Kind::call || node.kind == Kind::binding) && &child == &tree_.child(node);
      if (is_own_name && node.kind == Kind::call &&
          evaluator_.meaning(child).kind == Meaning::Kind::local_function)
        is_whole = false;
      text += is_own_name ? tree_.spelling(child.span) : fill(child, node.kind);
      done = child.span.end;
    }
    return text + between(done, node.span.end);
  }

  bool is_whole = true;

 private:
  std::string between(Offset begin, Offset end) const {
    if (begin >= end) return "";
    const std::string text = tree_.spelling({begin, end});
    const auto is_blank = [](char c) {
      return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '#';
    };
    return is_blank(tree_.source->text()[begin]) && !text.starts_with(' ') ? ' ' + text : text;
  }

  // The locals of a generator that is not written out have no value.
  bool is_unbound(const Node& name) const {
    const Meaning meaning = evaluator_.meaning(name);
    return meaning.kind == Meaning::Kind::local && std::ranges::count(unbound_, meaning.number) > 0;
  }

  void unbind(const Node& target) {
    if (target.kind == Kind::name) unbound_.push_back(evaluator_.meaning(target).number);
    for (const Node& part : tree_.children(target)) unbind(part);
  }

  struct Survey {
    bool is_constant = true;
    bool has_names = false;
    bool has_locals = false;
  };

  void survey(const Node& node, Survey& found) const {
    if (node.kind == Kind::comprehension) found.is_constant = false;
    if (!found.is_constant || node.kind == Kind::member) return;
    if (node.kind == Kind::name && evaluator_.meaning(node).kind != Meaning::Kind::builtin) {
      const Value* const value = evaluator_.value_of_name(node);
      found.is_constant = value != nullptr && !is_unbound(node) && !has_variables(*value);
      found.has_names = true;
      found.has_locals = found.has_locals || evaluator_.meaning(node).kind == Meaning::Kind::local;
    }
    for (const Node& child : tree_.children(node)) survey(child, found);
  }

  std::optional<std::string> as_constant(const Node& node, Kind parent) {
    Survey found;
    const bool is_expression =
        node.kind <= Kind::implication && node.kind != Kind::subscript && node.kind != Kind::member;
    if (is_expression) survey(node, found);
    if (!is_expression || !found.is_constant || !found.has_names) return std::nullopt;
    try {
      return spelled(evaluator_.value(node), found.has_locals, parent);
    } catch (const InputError&) {  // a side that was skipped
      return std::nullopt;
    }
  }

  std::optional<std::string> spelled(const Value& value, bool has_locals, Kind parent) const {
    constexpr std::size_t longest = 80;
    const Type type = type_of(value);
    if (type == Type::object)
      return has_locals && parent == Kind::call ? std::optional(brief_text(value)) : std::nullopt;
    if (type == Type::list) {
      const List::Shape& shape = std::get<ListPtr>(value)->shape();
      if (!has_locals || shape.depth > 1 || parent == Kind::access) return std::nullopt;
    }
    if (type == Type::boolean && parent != Kind::comparison && parent != Kind::call)
      return std::nullopt;
    if (type == Type::string && is_enum_member(plain_text(value)))
      return spell_name(plain_text(value));
    const std::string text = source_text(value, longest);
    const bool needs_parentheses =
        text.starts_with('-') && parent >= Kind::minus && parent <= Kind::sum;
    return needs_parentheses ? '(' + text + ')' : text;
  }

  bool is_enum_member(const std::string& text) const {
    const auto symbol = program_.names.find(text);
    return symbol && symbol->kind == Symbol::Kind::constant &&
           program_.constants[symbol->number].kind == Constant::Kind::enum_member;
  }

  std::string as_variable(const Node& name, Kind parent) {
    const bool is_local =
        evaluator_.meaning(name).kind == Meaning::Kind::local && !is_unbound(name);
    const Value* const value = is_local ? evaluator_.value_of_name(name) : nullptr;
    if (const auto* const variable = std::get_if<Declared>(value))
      return program_.names.spell(*variable, Quoting::where_needed);
    const auto* const term = std::get_if<Term>(value);
    if (term == nullptr || term->is_gate()) {
      is_whole = is_whole && !is_local;
      return tree_.spelling(name.span);
    }
    if (term->is_constant()) return source_text(*value);
    const std::string text = program_.names.spell(term->literal(), Quoting::where_needed);
    const bool is_comparison =
        program_.names.declared(term->literal().variable()).domain != nullptr;
    return is_comparison && parent != Kind::constraint && parent != Kind::call ? '(' + text + ')'
                                                                               : text;
  }

  // A generator of a few members reads best as those members.
  std::optional<std::string> written_out(const Node& generator) {
    struct TooMany : std::exception {};
    constexpr std::size_t most = 3;
    if (!unbound_.empty() || depth_ > 0) return std::nullopt;
    std::string text;
    std::size_t count = 0;
    ++depth_;
    try {
      evaluator_.for_each_pass(tree_.child(generator, 1), [&] {
        if (++count > most) throw TooMany();
        text.append(count == 1 ? "" : ", ").append(fill(tree_.child(generator, 0), Kind::call));
      });
    } catch (const TooMany&) {
      count = 0;
    } catch (const InputError&) {
      count = 0;
    }
    --depth_;
    return count > 0 ? std::optional(text) : std::nullopt;
  }

  Evaluator& evaluator_;
  const Tree& tree_;
  const Program& program_;
  std::vector<std::uint32_t> unbound_;  // slots
  std::size_t depth_ = 0;               // of generators that are being written out
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void fill_in(Evaluator& evaluator, const Program& program, const Node& expression, Origin& origin) {
  Filler filler(evaluator, program);
  origin.filled = filler.fill(expression, Kind::constraint);
  origin.shows_its_pass = filler.is_whole;
}

}  // namespace tsat::compiler
