// What is said about a name that is wrong.

#include <fmt/format.h>

#include "compiler/language/functions.hpp"
#include "compiler/language/resolver.hpp"
#include "grammar/tsat/habits.hpp"
#include "grammar/tsat/parser.hpp"
#include "grammar/tsat/tokens.hpp"
#include "sources/unicode.hpp"

namespace tsat::compiler {

void Resolver::report_undeclared(const Node& name) {
  const std::string_view text = tree_->text(name);
  is_sound_ = false;
  if (errors_ == nullptr || errors_->size() >= grammar::most_errors || excuses_all ||
      !excused_.emplace(text).second)
    return;
  Suggestion suggestion(text);
  for (const Node* const local : locals_) suggestion.consider(tree_->text(*local));
  names_.offer_to(suggestion);
  std::string hint(grammar::advice_for_word(text));
  if (std::ranges::find(functions(), text, &Function::name) != functions().end())
    hint = fmt::format("it is a function: `{}(…)`", text);
  report(name, fmt::format("`{}` is not declared", abridged(text)),
         suggestion.hint(hint.empty() ? advice_by_place(name) : hint), suggestion.best());
}

// What an undeclared name was meant to be shows in the node round it.
std::string Resolver::advice_by_place(const Node& name) const {
  const auto holds_name = [&](const Node& node) {
    return node.span.begin <= name.span.begin && name.span.end <= node.span.end;
  };
  const Node* parent = root_;
  bool needs_constant = false;
  for (const Node* node = root_; node != &name;
       node = &*std::ranges::find_if(tree_->children(*node), holds_name)) {
    parent = node;
    needs_constant = needs_constant || node->kind == Kind::declarator ||
                     node->kind == Kind::header || node->kind == Kind::subscript ||
                     (node->kind >= Kind::product && node->kind <= Kind::range);
  }
  const std::string spelled = abridged(grammar::spell_name(tree_->text(name)));
  if (parent->kind == Kind::subscript)
    return fmt::format("a string index goes in quotes: `{}`",
                       abridged(grammar::spell_string(tree_->text(name))));
  if (!undeclared_hint_.empty()) return std::string(undeclared_hint_);
  return fmt::format("declare it above, or in an earlier file: `{} {}`",
                     needs_constant ? "param" : "var", spelled);
}

void Resolver::report_unknown_function(const Node& name) {
  const std::string_view text = tree_->text(name);
  is_sound_ = false;
  if (excuses_all || excused_.contains(text)) return;
  if (root_->kind == Kind::let && tree_->text(tree_->child(*root_)) == text) {
    report(name, fmt::format("`{}` cannot call itself", abridged(text)),
           "a function sees earlier names only; repeat with `for`");
    return;
  }
  Suggestion suggestion(text);
  names_.offer_to(suggestion, Symbol::Kind::function);
  std::string known;
  for (const Function& function : functions()) {
    suggestion.consider(function.name);
    known.append(known.empty() ? "the functions are " : ", ").append(function.name);
  }
  std::string hint(grammar::advice_for_word(text));
  if (names_.find(text) || find_local(name))
    hint = fmt::format("indices go in square brackets: `{}[…]`", abridged(text));
  report(name, fmt::format("`{}` is not a function", abridged(text)),
         hint.empty() ? suggestion.hint(known) : hint, hint.empty() ? suggestion.best() : "");
}

void Resolver::report_second_declaration(const Node& name, const Node* local) {
  is_sound_ = false;
  if (errors_->size() >= grammar::most_errors) return;
  const std::string_view text = tree_->text(name);
  const Declaration earlier =
      local != nullptr ? Declaration{tree_->source, local->span.begin} : names_.declaration(text);
  std::string hint = "an earlier input has a variable of this name, ready to use";
  if (earlier.source != nullptr) {
    hint = fmt::format("see {}:{}; choose another name", earlier.source->name(),
                       sources::Locator(*earlier.source).locate(earlier.offset).line);
  }
  report(name, fmt::format("`{}` is already declared", abridged(text)), hint);
  if (earlier.source != nullptr) {
    const Span span = grammar::token_at(*earlier.source, earlier.offset);
    errors_->back().related.push_back({earlier.source->name(),
                                       sources::Locator(*earlier.source).locate(span),
                                       "it is declared here"});
  }
}

void Resolver::excuse_names_in(Span span) {
  grammar::for_each_token(*tree_->source, span.begin, [&](const grammar::Token& token) {
    if (token.span.begin >= span.end) return false;
    if (token.kind != grammar::TokenKind::name) return true;
    std::string name(tree_->source->text(token.span));
    std::erase(name, '`');
    if (sources::is_utf8(name)) excused_.insert(sources::to_nfc(name));
    return true;
  });
}

void Resolver::report(const Node& node, std::string message, std::string hint,
                      std::string_view meant) {
  is_sound_ = false;
  if (errors_ == nullptr || errors_->size() >= grammar::most_errors) return;
  Diagnostic& error = errors_->emplace_back(
      error_at(*tree_->source, node.span, std::move(message), std::move(hint)));
  error.kind =
      node.kind == Kind::name || node.kind == Kind::access ? ErrorKind::name : ErrorKind::syntax;
  if (!meant.empty()) {
    error.fix = spell_name(meant);
  } else if (const auto habit = grammar::word_habit(tree_->source->text(node.span));
             habit && !habit->fix.empty() && habit->advice == error.hint) {
    error.fix = habit->fix;
  }
}

}  // namespace tsat::compiler
