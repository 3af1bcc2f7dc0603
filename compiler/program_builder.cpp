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

void ProgramBuilder::weigh_wish(std::int64_t weight) {
  if (weight <= 0) {
    throw UnplacedError(
        fmt::format("a weight must be positive, and this is {}", weight),
        weight == 0 ? "leave the wish out with `if`" : "wish for the opposite: `prefer !(…)`");
  }
  if (__builtin_add_overflow(total_weight_, weight, &total_weight_))
    throw UnplacedError("the weights add up to more than 64 bits hold", "use larger units", true);
  const std::size_t wishes = program_->count(Role::wish);
  if (program_->weights.empty())
    program_->aims.push_back({Role::wish, id_at<ConstraintId>(wishes), wishes});
  program_->weights.emplace_hint(program_->weights.end(), id_at<ConstraintId>(wishes), weight);
}

void ProgramBuilder::add_objective(Linear expression, bool is_maximum) {
  program_->circuit.keep_all();
  program_->aims.push_back({Role::objective, id_at<ConstraintId>(program_->count(Role::objective)),
                            program_->count(Role::wish), is_maximum, std::move(expression)});
}

std::unique_ptr<Program> ProgramBuilder::finish() && {
  program_->formula.seal();
  program_->wishes.seal();
  program_->files->close();
  return std::move(program_);
}

}  // namespace tsat::compiler
