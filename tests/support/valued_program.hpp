#pragma once

#include "tests/support/random.hpp"
#include "tests/support/world.hpp"

namespace tsat::test {

struct Expression {
  std::string text;
  Column column;
};

/// A program with one statement a line, and what each means by a naive evaluation.
struct ValuedProgram {
  struct Statement {
    int line;
    Column holds;
  };

  explicit ValuedProgram(std::vector<World::Variable> variables);

  void add_line(const std::string& line);
  void require(const Expression& formula);
  void wish_for(const Expression& formula);
  Column solutions() const;
  const Column& constraint_at(int line) const;

  World world;
  std::string text;
  int lines = 0;
  std::vector<Statement> constraints;
  std::vector<Statement> wishes;
};

/// Makes programs over booleans `p` and `q`, integers `x`, `y` and `z`, and strings `s` and `t`.
class ValuedGenerator {
 public:
  /// `s` has two or three `colours`.
  explicit ValuedGenerator(Random& random, std::size_t colours = 3);

  ValuedProgram& program() { return program_; }
  Expression formula(int depth);
  Expression number(int depth);
  /// One of the forms that the language promises to keep binary.
  Expression binary_formula();
  /// Names a formula or a number, for later ones to use.
  void define();

 private:
  Expression variable(std::initializer_list<const char*> names);
  Expression constant(int least, int greatest);
  Expression scaled(const Expression& operand);
  Expression compared(const Expression& left, const Expression& right, int first_relation = 0);
  Expression bound();
  Expression text();
  Expression lookup();
  Expression membership(int depth);
  Expression all_different(int depth);
  Expression connective(int depth);
  Expression extreme(int depth);

  Random& random_;
  ValuedProgram program_;
  std::vector<Expression> formulas_;
  std::vector<Expression> numbers_;
};

}  // namespace tsat::test
