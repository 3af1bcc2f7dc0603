#pragma once

#include <map>
#include <string>

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Clauses that a program hands over as literals. They are cited as the lines of a file
/// `<clauses>`.
class DirectClauses {
 public:
  void add(ProgramBuilder& builder, std::span<const Literal> clause, std::string_view label) {
    if (table_ == nullptr || inputs_seen_ != builder.program().inputs.size() || !label.empty())
      prepare(builder, label);
    builder.add_constraint(clause);
    ++count_;
  }

 private:
  class Table;

  void prepare(ProgramBuilder& builder, std::string_view label);

  Table* table_ = nullptr;
  std::size_t inputs_seen_ = 0;  // when `table_` was begun; another input ends it
  std::size_t count_ = 0;
};

}  // namespace tsat::compiler
