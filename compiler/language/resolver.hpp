#pragma once

#include <tsl/robin_map.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "compiler/names.hpp"
#include "grammar/tsat/syntax.hpp"

namespace tsat::compiler {

using grammar::Kind, grammar::Node, grammar::Tree;

/// What a name stands for, worked out once for a statement and not once for each pass of a loop.
struct Meaning {
  enum class Kind : std::uint8_t {
    variable,  // the first five are `Symbol`'s
    valued,
    array,
    constant,
    function,
    local,           ///< `number` is its slot
    local_function,  ///< the node of its `let`
    builtin,         ///< its place in `functions()`
    beside,      ///< a bare `==` or `!=`; `number` is the node of the `and`, `xor` or `or` round it
    outer_loop,  ///< a loop with loops inside
    unknown,     ///< for a function's parameters, `number` is the height of its body
  };

  Kind kind = Kind::unknown;
  std::uint32_t number = 0;

  bool is_function() const { return kind == Kind::function || kind == Kind::local_function; }
};

/// Whether a `let` has parameters.
inline bool defines_function(const Node& let) { return let.child_count == 3; }

/// Binds the names of a tree, and checks them.
class Resolver {
 public:
  /// With null `errors`, the source has compiled before, and later declarations are no clash.
  Resolver(const Names& names, std::vector<Diagnostic>* errors) : names_(names), errors_(errors) {}

  /// Starts on a new tree.
  void begin(const Tree& tree);
  /// Resolves a top-level statement or an expression. False if it cannot be evaluated.
  bool resolve(const Node& root, std::string_view undeclared_hint = {});
  /// Reports an error, and returns false, if a name is in sight already.
  bool check_new(const Node& name);
  /// Says nothing more about the names in a statement that has had its error.
  void excuse_names_in(Span span);

  const Meaning* meanings() const { return meanings_.data(); }
  /// For the locals of the last statement. None is used twice, so a function needs no frame.
  std::size_t slots() const { return slots_; }

  /// Any name may have been declared where it cannot see.
  bool excuses_all = false;
  /// Hears of each local that is declared or looked up.
  std::function<void(const Node& name, const Node& declaration)> on_local;

 private:
  void visit(const Node& node);
  void visit_all(std::span<const Node> nodes);
  void visit_statement(const Node& node);
  std::uint32_t height_of(const Node& node) const;
  void visit_function(const Node& let);
  void visit_shown(std::span<const Node> parts);
  void visit_loop(const Node& header, const Node& body);
  std::optional<std::uint32_t> find_local(const Node& name) const {
    if (locals_.empty()) return std::nullopt;
    const auto local = local_places_.find(tree_->text(name));
    if (local == local_places_.end()) return std::nullopt;
    if (on_local) on_local(name, *locals_[local->second]);
    return local->second;
  }
  void prefetch_names_from(std::size_t first);
  Meaning find_global(const Node& name);
  void use(const Node& name);
  bool use_as_imported(const Node& access);
  [[gnu::cold]] void report_undeclared(const Node& name);
  [[gnu::cold]] void report_unknown_function(const Node& name);
  /// `local` is the first declaration, unless that is at the top level.
  [[gnu::cold]] void report_second_declaration(const Node& name, const Node* local);
  std::string advice_by_place(const Node& name) const;
  void call(const Node& name);
  void declare_local(const Node& target);
  void enter_scope(const Node& name, Meaning what);
  Meaning find(const Node& name);
  void leave_scope(std::size_t locals);
  /// `meant` is the name that the hint suggests, if it does.
  void report(const Node& node, std::string message, std::string hint, std::string_view meant = {});
  Meaning& meaning(const Node& node) { return meanings_[tree_->position_of(node)]; }

  const Names& names_;
  std::vector<Diagnostic>* errors_;
  const Tree* tree_ = nullptr;
  std::vector<Meaning> meanings_;
  std::size_t prefetched_ = 0;       // the nodes before this
  std::vector<const Node*> locals_;  // in sight
  tsl::robin_map<std::string_view, std::uint32_t> local_places_;
  std::size_t slots_ = 0;
  std::size_t blocks_ = 0;
  std::size_t loops_seen_ = 0;
  std::set<std::string, std::less<>> excused_;
  bool is_sound_ = true;
  const Node* root_ = nullptr;
  std::string_view undeclared_hint_;
};

}  // namespace tsat::compiler
