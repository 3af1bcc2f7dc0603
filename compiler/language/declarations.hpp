#pragma once

#include "compiler/language/evaluator.hpp"
#include "compiler/language/parameters.hpp"
#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// Carries out the top-level statements that declare names: `var`, `let`, `param`, `enum` and
/// `show`.
class Declarations {
 public:
  Declarations(ProgramBuilder& builder, Parameters& parameters, Resolver& resolver,
               Evaluator& evaluator)
      : builder_(builder), parameters_(parameters), resolver_(resolver), evaluator_(evaluator) {}

  void run(const Node& statement);

 private:
  void declare_variables(const Node& statement);
  void declare_variable(const Node& declarator, const Domain* domain);
  void check_domain(std::string_view name, std::size_t members, const Domain& domain) const;
  void define_function(const Node& let);
  void declare_parameter(const Node& statement);
  void check_like_default(const Node& name, const Node& fallback, const Value& value);
  void declare_enum(const Node& statement);
  void define(const Node& name, Constant constant);
  Value evaluate_definition(std::string_view name, const Source& expression);
  bool are_enum_members(const List& keys) const;
  bool is_enum_member(std::string_view name) const;
  Declaration place(const Node& name) const { return {evaluator_.tree().source, name.span.begin}; }

  ProgramBuilder& builder_;
  Parameters& parameters_;
  Resolver& resolver_;
  Evaluator& evaluator_;
};

}  // namespace tsat::compiler
