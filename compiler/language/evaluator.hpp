#pragma once

#include <functional>
#include <vector>

#include "compiler/language/functions.hpp"
#include "compiler/language/resolver.hpp"
#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// An error past a limit, after which there is no sense in reading on.
struct LimitError : InputError {
  using InputError::InputError;
};

/// Evaluates resolved expressions, and runs the headers of loops. It recurses over the tree, whose
/// depth the parser has limited. Errors are `InputError`s that carry the loop values.
class Evaluator {
 public:
  /// New gates go into `circuit`, which must start with the program's.
  Evaluator(const Program& program, Circuit& circuit, SizeLimit limit, Control& control)
      : program_(program), circuit_(circuit), limit_(limit), control_(control) {}

  /// Starts on a statement that `resolver` has just resolved.
  void begin(const Tree& tree, const Resolver& resolver);
  const Tree& tree() const { return *tree_; }
  const Meaning& meaning(const Node& node) const { return meanings_[tree_->position_of(node)]; }
  Circuit& circuit() { return circuit_; }
  /// Starts counting loop passes afresh, under another limit.
  void reset_limit(SizeLimit limit) {
    limit_ = limit;
    passes_ = 0;
  }

  Value value(const Node& node);
  /// These three check the type, and are quicker than `value`.
  Term formula(const Node& node);
  std::int64_t integer(const Node& node) {  // NOLINT(misc-no-recursion)
    if (node.kind == Kind::number) return node.number;
    const auto* const known = std::get_if<std::int64_t>(stored(node));
    return known != nullptr ? *known : arithmetic(node);
  }
  bool condition(const Node& node);

  /// Gives a value to a local name, or its parts to a pattern of them.
  void bind(const Node& target, Value value);
  /// The branch of an `if` that its conditions choose, if any.
  const Node* chosen_branch(const Node& node);

  /// Calls `body` for each pass of a `for` header. With no body, only counts the passes.
  void for_each_pass(const Node& header, const std::function<void()>& body);
  /// Runs `count`, which only counts passes, so that a loop past the limit is refused before it
  /// starts.
  void survey(const std::function<void()>& count);
  bool is_in_loop() const { return !loop_names_.empty(); }
  std::vector<LoopValue> loop_values() const;

  /// Runs `work`, and turns its `UnplacedError` into an error at `node`.
  template <typename Work>
  auto at(const Node& node, Work work) {  // NOLINT(misc-no-recursion)
    try {
      return work();
    } catch (const UnplacedError& error) {
      fail(node, error);
    }
  }
  [[noreturn]] void fail(const Node& node, const UnplacedError& error) const;

 private:
  /// The value of a local or a constant, which needs no copy. Null for any other node.
  const Value* stored(const Node& node) const {
    if (node.kind != Kind::name) return nullptr;
    const auto [kind, number] = meaning(node);
    if (kind == Meaning::Kind::local) return &locals_[number];
    return kind == Meaning::Kind::constant ? &program_.constants[number].value : nullptr;
  }
  Value name(const Node& node) const;
  Value string(const Node& node);
  Value list(const Node& node);
  Value sum(const Node& node);
  Value access(const Node& node);
  std::optional<Term> array_member(const Node& node);
  Term connective(const Node& node);
  Term implication(const Node& node);
  Term comparison(const Node& node);
  [[gnu::noinline]] std::int64_t arithmetic(const Node& node);
  [[gnu::noinline]] std::int64_t other_integer(const Node& node);
  bool is_plainly_integer(const Node& node) const;
  [[noreturn]] void reject_as_formula(const Node& node, const Value& found);
  [[noreturn]] void reject_bare_comparison(const Node& node) const;

  Value call(const Node& node);
  template <typename Take>
  void for_each_member(std::span<const Node> arguments, Take take);
  template <typename Take>
  void flatten(const Value& member, Take& take);

  void run_passes(std::span<const Node> parts, const std::function<void()>& body);
  void name_loop_values(const Node& target);
  void charge(std::uint64_t passes);
  void check_time_before_work_on(const Value& operand) const;

  const Program& program_;
  Circuit& circuit_;
  SizeLimit limit_;
  Control& control_;
  const Tree* tree_ = nullptr;
  const Meaning* meanings_ = nullptr;
  std::vector<Value> locals_;
  std::vector<const Node*> loop_names_;
  Buffer<Term> operands_;  // a stack, shared by the connectives that are being evaluated
  std::size_t passes_ = 0;
  bool is_surveying_ = false;
};

}  // namespace tsat::compiler
