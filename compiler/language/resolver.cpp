#include "compiler/language/resolver.hpp"

#include <fmt/format.h>

#include "compiler/language/functions.hpp"
#include "grammar/tsat/parser.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

static_assert(index(Meaning::Kind::variable) == index(Symbol::Kind::variable) &&
              index(Meaning::Kind::array) == index(Symbol::Kind::array) &&
              index(Meaning::Kind::function) == index(Symbol::Kind::function));

void Resolver::begin(const Tree& tree) {
  tree_ = &tree;
  meanings_.assign(tree.nodes.size(), {});
  prefetched_ = 0;
}

// Names are looked up in about the order of their nodes. Trips to memory run side by side only if
// they start close together, so they start for many names at once.
void Resolver::prefetch_names_from(std::size_t first) {
  constexpr std::size_t at_once = 256;
  prefetched_ = std::min(first + at_once, tree_->nodes.size());
  std::array<std::uint32_t, at_once> hashes;
  std::size_t count = 0;
  for (const Node& node : std::span(tree_->nodes).first(prefetched_).subspan(first)) {
    hashes[count] = static_cast<std::uint32_t>(node.number);
    count += static_cast<std::size_t>(node.kind == Kind::name && !node.is_decoded);
  }
  names_.table().prefetch(std::span(hashes).first(count));
}

Meaning Resolver::find_global(const Node& name) {
  if (tree_->position_of(name) >= prefetched_) prefetch_names_from(tree_->position_of(name));
  const auto symbol = names_.find(tree_->hashed(name));
  return symbol ? Meaning{id_at<Meaning::Kind>(index(symbol->kind)), symbol->number} : Meaning();
}

bool Resolver::resolve(const Node& root, std::string_view undeclared_hint) {
  root_ = &root;
  undeclared_hint_ = undeclared_hint;
  is_sound_ = true;
  slots_ = 0;
  visit(root);
  return is_sound_;
}

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`

void Resolver::visit_all(std::span<const Node> nodes) {
  for (const Node& node : nodes) visit(node);
}

void Resolver::visit(const Node& node) {
  const auto children = tree_->children(node);
  switch (node.kind) {
    case Kind::name: use(node); return;
    case Kind::member: return;
    case Kind::access:
      if (children[1].kind == Kind::member && use_as_imported(node)) return;
      break;
    case Kind::call:
      call(children.front());
      visit_all(children.subspan(1));
      return;
    case Kind::comprehension: visit_loop(children[1], children[0]); return;
    case Kind::conjunction:
    case Kind::exclusive:
    case Kind::disjunction:
      for (const Node& child : children) {
        if (child.kind == Kind::comparison)
          meaning(child) = {Meaning::Kind::beside,
                            static_cast<std::uint32_t>(tree_->position_of(node))};
      }
      break;
    default:
      if (node.kind < Kind::variables) break;
      visit_statement(node);
      return;
  }
  visit_all(children);
}

void Resolver::visit_statement(const Node& node) {
  const auto children = tree_->children(node);
  if (blocks_ > 0 &&
      (node.kind == Kind::variables || (node.kind >= Kind::param && node.kind <= Kind::show))) {
    const std::string_view text = tree_->source->text(node.span);
    report(node,
           fmt::format("`{}` belongs at the top level", text.substr(0, sources::name_length(text))),
           node.kind == Kind::variables ? "declare an array before the block: `var x[1..n]`"
                                        : "move it out of the block");
    excuse_names_in(node.span);
    return;
  }
  switch (node.kind) {
    case Kind::declarator:
    case Kind::param:
    case Kind::let:
      if (node.kind == Kind::let && defines_function(node)) {
        visit_function(node);
        break;
      }
      visit_all(children.subspan(1));
      if (blocks_ > 0) declare_local(children.front());
      break;
    case Kind::enumeration: break;
    case Kind::shown: visit_shown(children); break;
    case Kind::loop: {
      const std::size_t loops_before = ++loops_seen_;
      visit_loop(children[0], children[1]);
      if (loops_seen_ > loops_before) meaning(node).kind = Meaning::Kind::outer_loop;
      break;
    }
    case Kind::block: {
      const std::size_t locals = locals_.size();
      ++blocks_;
      visit_all(children);
      --blocks_;
      leave_scope(locals);
      break;
    }
    case Kind::broken:
      is_sound_ = false;
      excuse_names_in(node.span);
      break;
    default: visit_all(children);
  }
}

std::uint32_t Resolver::height_of(const Node& node) const {
  std::uint32_t below = 0;
  for (const Node& child : tree_->children(node)) below = std::max(below, height_of(child));
  // Each binding of a loop runs inside the one before.
  return below + (node.kind == Kind::header ? node.child_count : 1);
}

// Its name comes into sight after its body, so it cannot call itself.
void Resolver::visit_function(const Node& let) {
  const Node& name = tree_->child(let, 0);
  if (std::ranges::find(functions(), tree_->text(name), &Function::name) != functions().end())
    report(name, fmt::format("`{}` is a built-in function", tree_->text(name)),
           "choose another name");
  const std::size_t locals = locals_.size();
  declare_local(tree_->child(let, 1));
  visit(tree_->child(let, 2));
  meaning(tree_->child(let, 1)).number = height_of(tree_->child(let, 2));
  leave_scope(locals);
  if (blocks_ > 0)
    enter_scope(
        name, {Meaning::Kind::local_function, static_cast<std::uint32_t>(tree_->position_of(let))});
}

void Resolver::visit_loop(const Node& header, const Node& body) {
  const std::size_t locals = locals_.size();
  for (const Node& part : tree_->children(header)) {
    visit(part.kind == Kind::binding ? tree_->child(part, 1) : part);
    if (part.kind == Kind::binding) declare_local(tree_->child(part, 0));
  }
  visit(body);
  leave_scope(locals);
}

// Its indices are dimensions, so none sees another.
void Resolver::visit_shown(std::span<const Node> parts) {
  const auto bindings = parts.size() == 3 ? tree_->children(parts[1]) : std::span<const Node>();
  for (const Node& binding : bindings) visit(tree_->child(binding, 1));
  const std::size_t locals = locals_.size();
  for (const Node& binding : bindings) declare_local(tree_->child(binding, 0));
  visit(parts.back());
  leave_scope(locals);
}

void Resolver::declare_local(const Node& target) {
  for (const Node& part : tree_->children(target)) declare_local(part);
  if (target.kind == Kind::name)
    enter_scope(target, {Meaning::Kind::local, static_cast<std::uint32_t>(slots_++)});
}

// NOLINTEND(misc-no-recursion)

void Resolver::enter_scope(const Node& name, Meaning what) {
  if (!check_new(name)) return;
  meaning(name) = what;
  local_places_[tree_->text(name)] = static_cast<std::uint32_t>(locals_.size());
  locals_.push_back(&name);
  if (on_local) on_local(name, name);
}

void Resolver::leave_scope(std::size_t locals) {
  for (; locals_.size() > locals; locals_.pop_back())
    local_places_.erase(tree_->text(*locals_.back()));
}

Meaning Resolver::find(const Node& name) {
  const auto place = find_local(name);
  return place ? meaning(*locals_[*place]) : find_global(name);
}

void Resolver::use(const Node& name) {
  meaning(name) = find(name);
  if (meaning(name).is_function())
    report(name, fmt::format("`{}` is a function", abridged(tree_->text(name))),
           fmt::format("call it: `{}(…)`", abridged(tree_->text(name))));
  if (meaning(name).kind != Meaning::Kind::unknown) return;
  // `x12` spells variable 12 of a DIMACS file too, whatever its name.
  if (const auto variable = names_.find_by_number(number_in_name(tree_->text(name)).value_or(0))) {
    meaning(name) = {Meaning::Kind::variable, index(*variable)};
  } else {
    report_undeclared(name);
  }
}

// `engine.Turbo` is the variable of that name, unless `engine` is a value.
bool Resolver::use_as_imported(const Node& access) {
  const Node& base = tree_->child(access);
  if (base.kind != Kind::name) return false;
  if (const auto kind = find(base).kind;
      kind != Meaning::Kind::unknown && kind != Meaning::Kind::variable)
    return false;
  std::string name(tree_->text(base));
  for (const Node& member : tree_->children(access).subspan(1)) {
    if (member.kind != Kind::member) return false;
    name.append(".").append(tree_->text(tree_->child(member)));
  }
  const auto symbol = names_.find(name);
  if (symbol && symbol->kind == Symbol::Kind::variable) {
    meaning(access) = {Meaning::Kind::variable, symbol->number};
    return true;
  }
  Suggestion suggestion(name);
  if (errors_ != nullptr && errors_->size() < grammar::most_errors) names_.offer_to(suggestion);
  if (suggestion.best().find('.') == std::string::npos) return false;
  report(access, fmt::format("`{}` is not declared", abridged(name)), suggestion.hint(),
         suggestion.best());
  return true;
}

void Resolver::call(const Node& name) {
  const std::string_view text = tree_->text(name);
  const auto found = std::ranges::find(functions(), text, &Function::name);
  if (found != functions().end()) {
    meaning(name) = {Meaning::Kind::builtin,
                     static_cast<std::uint32_t>(found - functions().begin())};
    return;
  }
  meaning(name) = find(name);
  if (!meaning(name).is_function()) report_unknown_function(name);
}

bool Resolver::check_new(const Node& name) {
  const auto slot = find_local(name);
  if (errors_ == nullptr || (!slot && find_global(name).kind == Meaning::Kind::unknown))
    return true;
  report_second_declaration(name, slot ? locals_[*slot] : nullptr);
  return false;
}

}  // namespace tsat::compiler
