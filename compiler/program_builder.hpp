#pragma once

#include <memory>

#include "compiler/program.hpp"
#include "compiler/unplaced_error.hpp"

namespace tsat::compiler {

/// What every front end fills. It enforces the limits, by throwing an `UnplacedError`.
class ProgramBuilder {
 public:
  ProgramBuilder(SizeLimit limit, Control& control) : limit_(limit), control_(control) {}

  Program& program() { return *program_; }
  Names& names() { return program_->names; }
  Formula& formula(Role role = Role::constraint) {
    return role == Role::wish ? program_->wishes : program_->formula;
  }
  const SizeLimit& limit() const { return limit_; }
  Control& control() { return control_; }

  /// Starts an input. The constraints from here on are described by the returned origins.
  template <typename Table, typename... Arguments>
  Table& begin_input(std::string name, Arguments&&... arguments) {
    auto table = std::make_unique<Table>(std::forward<Arguments>(arguments)...);
    Table& result = *table;
    program_->inputs.push_back(
        {std::move(name), false, id_at<ConstraintId>(formula().constraints()),
         id_at<ConstraintId>(formula(Role::wish).constraints()), std::move(table)});
    return result;
  }

  Variable add_plain_variable(std::string_view name, Declaration where = {});
  /// Each is called `x` and its own number, counted from 1.
  Variable add_numbered_variables(std::size_t count);
  /// The same from `x{first_number}` on, which the caller knows to be free.
  Variable add_numbered_variables(std::uint32_t first_number, std::size_t count);
  /// Works out the array's strides, and gives it variables.
  Variable add_array(Array array, Declaration where = {});

  void check_variables(std::uint64_t more) const { limit_.check(variables_, more, "variables"); }
  void check_clauses(std::uint64_t more) const {
    limit_.check(program_->formula.clauses() + program_->wishes.clauses(), more, "clauses");
  }
  /// For front ends that write to the formula themselves, after each stretch.
  void check_size() const {
    check_clauses(0);
    limit_.check(program_->formula.constraints(), 0, "constraints");
  }

  Literal add_helper(Role role) {
    control_.tick();
    check_variables(1);
    ++variables_;
    return formula(role).add_helper();
  }
  void add_clause(Role role, std::span<const Literal> literals) {
    check_clauses(1);
    formula(role).add_clause(literals);
  }
  void end_constraint(Role role) {
    limit_.check(formula(role).constraints(), 1, "constraints");
    formula(role).end_constraint();
  }

  std::unique_ptr<Program> finish() &&;

 private:
  Variable add_variables(std::uint64_t count);

  SizeLimit limit_;
  Control& control_;
  std::unique_ptr<Program> program_ = std::make_unique<Program>();
  std::size_t variables_ = 0;  // helpers included
};

/// Where the clauses of one constraint go.
class ClauseWriter {
 public:
  ClauseWriter(ProgramBuilder& builder, Role role) : builder_(builder), role_(role) {}

  Literal add_helper() { return builder_.add_helper(role_); }
  void add(std::initializer_list<Literal> literals) { builder_.add_clause(role_, literals); }
  /// The clause of all the literals in both lists.
  void add(std::span<const Literal> some, std::span<const Literal> more) {
    if (some.empty()) {
      builder_.add_clause(role_, more);
      return;
    }
    joined_.assign(some.begin(), some.end());
    joined_.insert(joined_.end(), more.begin(), more.end());
    builder_.add_clause(role_, joined_);
  }
  void add(std::span<const Literal> some, std::initializer_list<Literal> more) {
    add(some, std::span(more));
  }
  void end_constraint() { builder_.end_constraint(role_); }

 private:
  ProgramBuilder& builder_;
  Role role_;
  std::vector<Literal> joined_;
};

}  // namespace tsat::compiler
