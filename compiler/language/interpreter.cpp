#include "compiler/language/interpreter.hpp"

namespace tsat::compiler {

// NOLINTBEGIN(misc-no-recursion): trees nest no deeper than `grammar::deepest_nesting`

void Interpreter::run(const Node& statement) {
  const Tree& tree = evaluator_.tree();
  const std::size_t gates = evaluator_.circuit().size();
  switch (statement.kind) {
    case Kind::let:  // its gates last to the end of the block
      if (!defines_function(statement))
        evaluator_.bind(tree.child(statement, 0), evaluator_.value(tree.child(statement, 1)));
      return;
    case Kind::loop: run_loop(statement); break;
    case Kind::branch:
      if (const Node* const block = evaluator_.chosen_branch(statement)) run(*block);
      break;
    case Kind::block:
      for (const Node& inner : tree.children(statement)) run(inner);
      break;
    default:
      if (!only_counting_) state_(statement);
  }
  evaluator_.circuit().truncate(gates);
}

void Interpreter::run_loop(const Node& loop) {
  const Node& header = evaluator_.tree().child(loop, 0);
  const Node& block = evaluator_.tree().child(loop, 1);
  const bool has_inner_loops = evaluator_.meaning(loop).kind == Meaning::Kind::outer_loop;
  if (only_counting_ && !has_inner_loops) {
    evaluator_.for_each_pass(header, {});
    return;
  }
  if (has_inner_loops && !only_counting_) {
    evaluator_.survey([&] {
      Interpreter counter(evaluator_, {}, {});
      counter.only_counting_ = true;
      counter.run(loop);
    });
  }
  const bool is_one_rule =
      block.child_count == 1 && evaluator_.tree().child(block).kind != Kind::let;
  const Node& body = is_one_rule ? evaluator_.tree().child(block) : block;
  Evaluator::Bulk bulk;
  if (bulk_ && !has_inner_loops)
    bulk = [&](const Stretch& stretch) { return bulk_(stretch, block); };
  Evaluator::Steering steer;
  if (steer_ && evaluator_.tree().is_root(loop))
    steer = [&](std::size_t pass) { return steer_(loop, pass); };
  evaluator_.for_each_pass(header, [&] { run(body); }, bulk, steer);
}

// NOLINTEND(misc-no-recursion)

}  // namespace tsat::compiler
