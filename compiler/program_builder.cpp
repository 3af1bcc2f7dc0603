#include "compiler/program_builder.hpp"

#include <fmt/format.h>

#include <ranges>

namespace tsat::compiler {

Variable ProgramBuilder::add_variables(std::uint64_t count) {
  budget_.spend_variables(count);
  program_->wishes.add_variables(count);
  return program_->formula.add_variables(count);
}

Variable ProgramBuilder::add_plain_variable(std::string_view name, Declaration where,
                                            const Domain* domain) {
  const Variable variable = add_variables(domain != nullptr ? domain->bits() : 1);
  names().add_plain(name, {variable, domain}, where);
  return variable;
}

Literal ProgramBuilder::add_equality(Literal bound) {
  const Variable variable = add_variables(1);
  names().add_equality(variable, bound.variable());
  return Literal(variable);
}

Variable ProgramBuilder::add_numbered_variables(std::size_t count) {
  check_variables(count);
  const auto first_number = static_cast<std::uint32_t>(formula().user_variables() + 1);
  for (std::size_t i = 0; i < count && !names().empty(); ++i) {
    if (const std::string name = fmt::format("x{}", first_number + i); names().find(name))
      throw UnplacedError(fmt::format("`{}` is already declared", name));
  }
  return add_numbered_variables(first_number, count);
}

Variable ProgramBuilder::add_numbered_variables(std::uint32_t first_number, std::size_t count) {
  const Variable first = add_variables(count);
  names().add_numbered(first_number, first, static_cast<std::uint32_t>(count));
  return first;
}

void ProgramBuilder::lay_out(Array& array) const {
  std::uint64_t size = 1;
  for (auto& dimension : std::views::reverse(array.dimensions)) {
    limit().check(0, dimension.keys->size(), "variables");
    dimension.stride = size;
    size *= dimension.keys->size();
    check_variables(size);
  }
}

Variable ProgramBuilder::add_array(Array array, Declaration where) {
  lay_out(array);
  const Variable first = array.first = add_variables(array.size() * array.bits());
  names().add_array(std::move(array), where);
  return first;
}

std::unique_ptr<Program> ProgramBuilder::finish() && {
  program_->formula.seal();
  program_->wishes.seal();
  return std::move(program_);
}

}  // namespace tsat::compiler
