#pragma once

#include <array>
#include <functional>
#include <vector>

#include "compiler/language/functions.hpp"
#include "compiler/language/recent_cells.hpp"
#include "compiler/language/resolver.hpp"
#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// An error past a limit, after which there is no sense in reading on.
struct LimitError : InputError {
  using InputError::InputError;
};

/// Consecutive passes of an innermost loop over a range.
struct Stretch {
  static constexpr std::size_t longest = 128;

  const Node& name;
  std::int64_t first;
  std::size_t count;
  const Node* condition;  ///< the header's `if`, or null
};

/// Evaluates resolved expressions, and runs the headers of loops. It recurses over the tree, whose
/// depth the parser has limited. Errors are `InputError`s that carry the loop values.
class Evaluator {
 public:
  /// New gates go into `circuit`, which must start with the program's.
  Evaluator(const Program& program, Circuit& circuit, SizeLimit limit, Control& control)
      : program_(program), workshop_{circuit, program.names, limit, control} {}

  /// Starts on a statement that `resolver` has just resolved.
  void begin(const Tree& tree, const Resolver& resolver);
  const Tree& tree() const { return *frame_.tree; }
  const Meaning& meaning(const Node& node) const {
    return frame_.meanings[tree().position_of(node)];
  }
  Circuit& circuit() { return workshop_.circuit; }
  const Workshop& workshop() const { return workshop_; }
  /// Starts counting loop passes afresh, under another limit.
  void reset_limit(SizeLimit limit) {
    workshop_.limit = limit;
    passes_ = 0;
  }

  Value value(const Node& node);
  /// These three check the type, and are quicker than `value`.
  Term formula(const Node& node);
  [[gnu::always_inline]] std::int64_t integer(const Node& node) {  // NOLINT(misc-no-recursion)
    std::int64_t number = 0;
    return is_plain_integer(node, number) ? number : other_integer(node);
  }
  bool condition(const Node& node);
  /// An integer that may have variables, or a formula, which counts 0 or 1.
  Linear linear(const Node& node);

  /// Gives a value to a local name, or its parts to a pattern of them.
  void bind(const Node& target, Value value);
  /// The branch of an `if` that its conditions choose, if any.
  const Node* chosen_branch(const Node& node);

  /// Runs all the passes of a stretch and returns true, or else does nothing.
  using Bulk = std::function<bool(const Stretch&)>;
  /// Hears of a pass of a header's first binding before it runs, and gives the one to go on from.
  /// One past the last ends the loop.
  using Steering = std::function<std::size_t(std::size_t pass)>;
  /// Calls `body` for each pass of a `for` header that `bulk` does not take. With no body, only
  /// counts the passes.
  void for_each_pass(const Node& header, const std::function<void()>& body, const Bulk& bulk = {},
                     const Steering& steer = {});
  /// Runs `count`, which only counts passes, so that a loop past the limit is refused before it
  /// starts.
  void survey(const std::function<void()>& count);
  /// For statements that have run before.
  void skip_surveys() { may_survey_ = false; }
  bool is_in_loop() const { return !loop_names_.empty(); }
  std::vector<LoopValue> loop_values() const;
  /// The value of a name that is a local or a constant. Null for any other node.
  [[gnu::always_inline]] const Value* value_of_name(const Node& node) const {
    if (node.kind != Kind::name) return nullptr;
    const auto [kind, number] = meaning(node);
    if (kind == Meaning::Kind::local) return &frame_.locals[number];
    return kind == Meaning::Kind::constant ? &program_.constants[number].value : nullptr;
  }
  /// That of a number, or of such a name if it is an integer. Null for any other node.
  [[gnu::always_inline]] const std::int64_t* known_integer(const Node& node) const {
    return node.kind == Kind::number ? &node.number
                                     : std::get_if<std::int64_t>(value_of_name(node));
  }
  /// The array of an access such as `x[i, j]`, if it gives every index. Null for any other.
  const Array* fully_indexed_array(const Node& access) const;
  /// Says which function had no members, if one has had none since the last call.
  std::string take_remark() { return std::exchange(remark_, {}); }
  bool has_remark() const { return !remark_.empty(); }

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
  /// The statement or the function that is being evaluated.
  struct Frame {
    const Tree* tree = nullptr;
    const Meaning* meanings = nullptr;
    Value* locals = nullptr;
  };
  void check_for_empty_cell(const Node& comparison, const Node& side, const Value& value,
                            const Value& other) const;
  struct LoopName {
    std::string_view name;
    const Value* value = nullptr;
  };

  /// Arithmetic on numbers and names is most of what loops do, and needs no `Value`.
  // NOLINTNEXTLINE(misc-no-recursion)
  [[gnu::always_inline]] bool is_plain_integer(const Node& node, std::int64_t& number) {
    const std::int64_t* const known = known_integer(node);
    if (known != nullptr) number = *known;
    return known != nullptr || is_plain_arithmetic(node, number);
  }
  [[gnu::noinline]] bool is_plain_arithmetic(const Node& node, std::int64_t& number);
  [[gnu::noinline]] std::int64_t other_integer(const Node& node);

  Value name(const Node& node) const;
  Value field_name(const Node& node);
  Value string(const Node& node);
  Value list(const Node& node);
  Value object(const Node& node);
  Value sum(const Node& node);
  Value product(const Node& node);
  Value access(const Node& node);
  std::optional<Declared> array_member(const Node& node);
  Term connective(const Node& node);
  Term implication(const Node& node);
  Term comparison(const Node& node);
  [[noreturn]] void reject_as_formula(const Node& node, const Value& found);
  [[noreturn]] void reject_bare_comparison(const Node& node) const;

  Value call(const Node& node);
  Value call_builtin(const Node& node, const Function& function);
  Value read_file(const Node& path);
  Value call_defined(const Node& node, Frame callee, const Node& let);
  void note_no_members(const Node& call);
  template <typename Take>
  void for_each_member(std::span<const Node> arguments, Take take);
  template <typename Take>
  void flatten(const Value& member, Take& take);

  void run_passes(std::span<const Node> parts, const std::function<void()>& body, const Bulk& bulk,
                  const Steering& steer = {});
  void name_loop_values(const Node& target);
  void charge(std::uint64_t passes);
  void check_time_before_work_on(const Value& operand) const;
  Value as_shown(const Value& value) const;

  const Program& program_;
  Workshop workshop_;
  Frame frame_;
  std::vector<Value> locals_;  // of the statement
  std::vector<LoopName> loop_names_;
  Buffer<Term> operands_;  // a stack, shared by the connectives that are being evaluated
  std::size_t passes_ = 0;
  std::size_t depth_of_calls_ = 0;  // in nodes
  bool may_survey_ = true;
  std::string remark_;
  RecentCells cells_;
  std::array<TextPtr, 32> field_names_;  // the latest with each hash, since loops repeat them
};

/// Takes a stack back to its present size at the end of the scope.
template <typename Stack>
class Rewind {
 public:
  explicit Rewind(Stack& stack) : stack_(stack), size_(stack.size()) {}
  Rewind(const Rewind&) = delete;
  Rewind& operator=(const Rewind&) = delete;
  ~Rewind() { stack_.resize(size_); }

  auto added() const { return std::span(stack_).subspan(size_); }

 private:
  Stack& stack_;
  std::size_t size_;
};

}  // namespace tsat::compiler
