#include "compiler/program_builder.hpp"

#include <fmt/format.h>

#include <ranges>

namespace tsat::compiler {

Variable ProgramBuilder::add_variables(std::uint64_t count) {
  check_variables(count);
  variables_ += count;
  program_->wishes.add_variables(count);
  return program_->formula.add_variables(count);
}

Variable ProgramBuilder::add_plain_variable(std::string_view name, Declaration where) {
  const Variable variable = add_variables(1);
  names().add_plain(name, variable, where);
  return variable;
}

Variable ProgramBuilder::add_numbered_variables(std::size_t count) {
  check_variables(count);
  const auto first_number = static_cast<std::uint32_t>(formula().user_variables() + 1);
  for (std::size_t i = 0; i < count && !names().empty(); ++i) {
    if (const std::string name = fmt::format("x{}", first_number + i); names().find(name))
      throw Problem(fmt::format("`{}` is already declared", name));
  }
  const Variable first = add_variables(count);
  names().add_numbered(first_number, first, static_cast<std::uint32_t>(count));
  return first;
}

Variable ProgramBuilder::add_array(Array array, Declaration where) {
  std::uint64_t size = 1;
  for (auto& dimension : std::views::reverse(array.dimensions)) {
    limit_.check(0, dimension.keys->size(), "variables");
    dimension.stride = size;
    size *= dimension.keys->size();
    check_variables(size);
  }
  const Variable first = array.first = add_variables(size);
  names().add_array(std::move(array), where);
  return first;
}

Variable ProgramBuilder::shared_or_new(std::uint32_t number, const std::string* name) {
  const std::string numbered = name == nullptr ? fmt::format("x{}", number) : "";
  if (const auto symbol = names().find(name == nullptr ? numbered : *name)) {
    if (symbol->kind == Symbol::Kind::variable) return Variable{symbol->number};
    throw Problem(fmt::format(
        "variable {0} is called `x{0}`, which is already an array or a constant", number));
  }
  if (name != nullptr) return add_plain_variable(*name);
  const Variable variable = add_variables(1);
  names().add_numbered(number, variable, 1);
  return variable;
}

void ProgramBuilder::bind_numbered_variables(std::uint32_t first_number, std::size_t count,
                                             const std::map<std::uint32_t, std::string>& named) {
  const auto end = static_cast<std::uint32_t>(first_number + count);
  if (names().empty()) {
    std::uint32_t next = first_number;
    const auto number_up_to = [&](std::uint32_t stop) {
      names().add_numbered(next, add_variables(stop - next), stop - next);
    };
    for (const auto& [number, name] : named) {
      number_up_to(number);
      add_plain_variable(name);
      next = number + 1;
    }
    number_up_to(end);
    return;
  }
  Buffer<Variable> shared;
  for (std::uint32_t number = first_number; number < end; ++number) {
    const auto name = named.find(number);
    shared.push_back(shared_or_new(number, name == named.end() ? nullptr : &name->second));
  }
  formula().rename_from(program_->inputs.back().first_constraint, [&](Literal literal) {
    return literal.on(shared[index(literal.variable())]);
  });
}

std::unique_ptr<Program> ProgramBuilder::finish() && {
  program_->formula.seal();
  program_->wishes.seal();
  return std::move(program_);
}

}  // namespace tsat::compiler
