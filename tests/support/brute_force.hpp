// Small models as truth tables, against which every question is checked.
#pragma once

#include <bitset>

#include "tests/support/random.hpp"

namespace tsat::test {

constexpr int most_variables = 9;

/// Bit `row` says whether a formula holds when variable v has the value of bit v - 1 of `row`.
using Table = std::bitset<std::size_t{1} << most_variables>;

Table table_of(int literal);
Table table_of(const Clause& clause);

struct Statement {
  std::string key;  ///< what `key_of` gives for it
  Table table;
};

struct Truth {
  int variables = 0;
  std::vector<Statement> constraints;
  std::vector<Statement> wishes;
};

/// "3:1 i=2": the line, the column and the loop values.
std::string key_of(const Constraint& constraint);
Table solutions_of(const Truth& truth);

/// Asks the model every question, and checks each answer.
void check_questions(Model& model, const Truth& truth, const std::string& file, Random& random);
/// The rows that a model has solutions for, by `for_each_solution`, which must give each once.
Table enumerate(Model& model, int variables);

}  // namespace tsat::test
