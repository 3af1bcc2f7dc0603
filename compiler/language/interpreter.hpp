#pragma once

#include <functional>

#include "compiler/language/evaluator.hpp"

namespace tsat::compiler {

/// Runs loops, branches and blocks, and calls `state` for each constraint, wish or objective that
/// it comes to. Compiling and describing both go through here, so they agree on the number of each.
class Interpreter {
 public:
  /// Does the work of `state` for a loop's block in a whole stretch of passes, if it can.
  using Bulk = std::function<bool(const Stretch& stretch, const Node& block)>;

  /// The `Evaluator::Steering` of every top-level loop.
  using LoopSteering = std::function<std::size_t(const Node& loop, std::size_t pass)>;

  Interpreter(Evaluator& evaluator, std::function<void(const Node&)> state, LoopSteering steer,
              Bulk bulk = {})
      : evaluator_(evaluator),
        state_(std::move(state)),
        steer_(std::move(steer)),
        bulk_(std::move(bulk)) {}

  void run(const Node& statement);

 private:
  void run_loop(const Node& loop);

  Evaluator& evaluator_;
  std::function<void(const Node&)> state_;
  LoopSteering steer_;
  Bulk bulk_;
  bool only_counting_ = false;
};

inline bool is_rule(const Node& node) {
  return node.kind >= Kind::constraint && node.kind <= Kind::maximum;
}

inline Role role_of(const Node& rule) {
  if (rule.kind == Kind::constraint) return Role::constraint;
  return rule.kind <= Kind::weighted_wish ? Role::wish : Role::objective;
}

/// Its formula or its sum, which is its first child unless it has a label.
inline const Node& subject_of(const Tree& tree, const Node& rule) {
  return tree.child(rule, rule.child_count - (rule.kind == Kind::weighted_wish ? 2 : 1));
}

/// Those that make no rule of their own.
inline bool is_declaration(const Node& statement) {
  return statement.kind >= Kind::variables && statement.kind <= Kind::show;
}

}  // namespace tsat::compiler
