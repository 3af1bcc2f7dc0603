#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/program_builder.hpp"

namespace tsat::compiler {

/// The variables of an input that numbers them, and has written them into its clauses as 0 to
/// `count - 1`.
struct NumberedVariables {
  using NamesByNumber = std::map<std::uint32_t, std::string>;

  std::uint32_t first_number = 0;
  std::size_t count = 0;
  /// Whether a number means the same as in the earlier inputs that share theirs.
  bool shares_numbers = false;
  NamesByNumber names{};                ///< any other is called `xN`
  std::vector<std::uint32_t> hidden{};  ///< the input's own, in order
};

/// Makes each the variable of an earlier input that has its name or its number, or else a new one.
void bind_variables(ProgramBuilder& builder, const NumberedVariables& variables);

}  // namespace tsat::compiler
