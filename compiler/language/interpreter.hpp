#pragma once

#include <functional>

#include "compiler/language/evaluator.hpp"

namespace tsat::compiler {

/// Runs loops, branches and blocks, and calls `state` for each constraint or wish that it comes to.
/// Compiling and describing both go through here, so they agree on the number of each.
class Interpreter {
 public:
  Interpreter(Evaluator& evaluator, std::function<void(const Node&)> state)
      : evaluator_(evaluator), state_(std::move(state)) {}

  void run(const Node& statement);

 private:
  void run_loop(const Node& loop);

  Evaluator& evaluator_;
  std::function<void(const Node&)> state_;
  bool only_counting_ = false;
};

inline Role role_of(const Node& statement) {
  return statement.kind == Kind::wish ? Role::wish : Role::constraint;
}

inline bool is_declaration(const Node& statement) {
  return statement.kind == Kind::variables || statement.kind == Kind::let ||
         statement.kind == Kind::param || statement.kind == Kind::enumeration;
}

}  // namespace tsat::compiler
