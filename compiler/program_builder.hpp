#pragma once

#include <memory>

#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// What every front end fills. It enforces the limits, by throwing an `UnplacedError`.
class ProgramBuilder {
 public:
  ProgramBuilder(SizeLimit limit, Control& control) : budget_(limit.budget(control)) {
    program_->limit = limit;
  }

  Program& program() { return *program_; }
  Names& names() { return program_->names; }
  Formula& formula(Role role = Role::constraint) {
    return role == Role::wish ? program_->wishes : program_->formula;
  }
  const SizeLimit& limit() const { return program_->limit; }
  Control& control() { return budget_.control(); }

  /// Starts an input. The constraints from here on are described by the returned origins.
  template <typename Table, typename... Arguments>
  Table& begin_input(const std::string& name, Arguments&&... arguments) {
    auto table = std::make_unique<Table>(std::forward<Arguments>(arguments)...);
    Table& result = *table;
    Input input{.name = name, .origins = std::move(table)};
    for (const Role role : roles)
      input.firsts.at(index(role)) = id_at<ConstraintId>(program_->count(role));
    program_->inputs.push_back(std::move(input));
    return result;
  }

  /// A variable with a domain still needs `define_domain`, and so does each member of such an
  /// array.
  Variable add_plain_variable(std::string_view name, Declaration where = {},
                              const Domain* domain = nullptr);
  /// Each is called `x` and its own number, counted from 1.
  Variable add_numbered_variables(std::size_t count);
  /// The same from `x{first_number}` on, which the caller knows to be free.
  Variable add_numbered_variables(std::uint32_t first_number, std::size_t count);
  /// Works out an array's strides.
  void lay_out(Array& array) const;
  Variable add_array(Array array, Declaration where = {});

  /// A bit for `x == k`, given the one for `x >= k`. It still needs `define_equality`.
  Literal add_equality(Literal bound);

  void check_variables(std::uint64_t more) const { budget_.check_variables(more); }
  void check_clauses(std::uint64_t more) const {
    limit().check(program_->formula.clauses() + program_->wishes.clauses(), more, "clauses");
  }
  /// For front ends that write to the formula themselves: that `more` constraints of one clause
  /// each would fit.
  void check_room(std::uint64_t more = 0) const {
    check_clauses(more);
    limit().check(program_->formula.constraints(), more, "constraints");
  }

  ClauseWriter writer(Role role = Role::constraint) { return {formula(role), budget_}; }
  /// A whole constraint of one clause.
  void add_constraint(std::span<const Literal> clause) {
    check_room(1);
    formula().add_clause(clause);
    formula().end_constraint();
  }

  /// For the wish that comes next.
  void weigh_wish(std::int64_t weight);
  void add_objective(Linear expression, bool is_maximum);

  std::unique_ptr<Program> finish() &&;

 private:
  Variable add_variables(std::uint64_t count);

  SizeBudget budget_;
  std::int64_t total_weight_ = 0;
  std::unique_ptr<Program> program_ = std::make_unique<Program>();
};

}  // namespace tsat::compiler
