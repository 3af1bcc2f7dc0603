#include "report/exhibits.hpp"

#include "compiler/language/valuation.hpp"

namespace tsat::report {

compiler::Value Exhibit::at(std::size_t offset) const {
  if (array_ == nullptr) return values_[offset];
  const Declared member = array_->member(offset);
  return compiler::value_at(member, member.position_in(*solution_));
}

bool Exhibit::is_boolean() const {
  if (array_ != nullptr) return array_->domain == nullptr;
  return std::ranges::all_of(values_, [](const compiler::Value& value) {
    return type_of(value) == compiler::Type::boolean;
  });
}

bool Exhibit::is_on(std::size_t offset) const {
  if (array_ != nullptr)
    return array_->domain == nullptr && solution_->value(array_->member(offset).first);
  return compiler::identical(values_[offset], compiler::Term::constant(true));
}

std::size_t Exhibit::count_on() const {
  std::size_t count = 0;
  for (std::size_t offset = 0; offset < size(); ++offset) count += is_on(offset) ? 1U : 0U;
  return count;
}

std::string Exhibit::spell(std::size_t offset, Quoting quoting) const {
  std::string text = compiler::spell_name(name);
  for (const char* separator = "["; const compiler::Dimension& dimension : dimensions)
    text.append(std::exchange(separator, ", "))
        .append(spell_key(dimension, position_along(dimension, offset), quoting));
  return dimensions.empty() ? text : text + ']';
}

std::vector<Exhibit> shown_exhibits(const Program& program, const Assignment& solution) {
  std::vector<Exhibit> exhibits;
  if (program.shows.empty()) return exhibits;
  compiler::Valuation valuation(program.circuit, solution);
  for (const compiler::Show& show : program.shows) {
    if (show.array) {
      exhibits.emplace_back(program.names.array(*show.array), solution);
      continue;
    }
    std::vector<compiler::Value> values;
    values.reserve(show.values.size());
    for (const compiler::Value& value : show.values) values.push_back(valuation.of(value));
    exhibits.emplace_back(show, std::move(values));
  }
  return exhibits;
}

}  // namespace tsat::report
