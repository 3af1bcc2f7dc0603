#include "tests/support/world.hpp"

#include <stdexcept>

namespace tsat::test {
namespace {

std::vector<std::string> split(const std::string& text, const std::string& separator) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + separator.size())
    parts.push_back(text.substr(begin, (end = text.find(separator, begin)) - begin));
  return parts;
}

}  // namespace

Column truth(const std::valarray<bool>& holds) {
  Column column(std::int64_t{0}, holds.size());
  column[holds] = 1;
  return column;
}

World::World(std::vector<Variable> variables) : variables_(std::move(variables)) {
  for (const Variable& variable : variables_) rows_ *= variable.values.size();
  std::size_t stride = 1;
  for (Variable& variable : variables_) {
    variable.column.resize(rows_);
    for (std::size_t row = 0; row < rows_; ++row)
      variable.column[row] = code_of(variable.values[row / stride % variable.values.size()]);
    stride *= variable.values.size();
  }
}

const Column& World::operator[](const std::string& name) const {
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  if (found == variables_.end()) throw std::runtime_error("no variable " + name);
  return found->column;
}

std::int64_t World::code_of(const json& value) {
  if (value.is_string()) return value.get<std::string>().front();
  return value.is_boolean() ? static_cast<std::int64_t>(value.get<bool>())
                            : value.get<std::int64_t>();
}

std::size_t World::row_of(const json& solution) const {
  if (solution.size() != variables_.size())
    throw std::runtime_error("not a solution: " + solution.dump());
  std::size_t row = 0;
  std::size_t stride = 1;
  for (const auto& [name, values, column] : variables_) {
    const auto found = std::ranges::find(values, solution.at(name));
    if (found == values.end()) throw std::runtime_error("outside its domain: " + name);
    row += stride * static_cast<std::size_t>(found - values.begin());
    stride *= values.size();
  }
  return row;
}

json World::solution_at(std::size_t row) const {
  json solution;
  for (const auto& [name, values, column] : variables_) {
    solution[name] = values[row % values.size()];
    row /= values.size();
  }
  return solution;
}

// NOLINTNEXTLINE(misc-no-recursion): three levels at most
Column World::read(const std::string& text) const {
  for (const std::string joiner : {" | ", " & "}) {
    const auto members = split(text, joiner);
    if (members.size() == 1) continue;
    Column holding = constant(0);
    for (const std::string& member : members) holding += read(member);
    return truth(holding >= (joiner == " | " ? std::int64_t{1} : std::ssize(members)));
  }
  if (text.front() == '!') return 1 - (*this)[text.substr(1)];
  const auto words = split(text, " ");
  if (words.size() == 1) return (*this)[text];
  const Column& subject = (*this)[words.at(0)];
  const std::int64_t value = code_of(json::parse(words.at(2)));
  if (words[1] == "==" || words[1] == "!=")
    return words[1] == "==" ? truth(subject == value) : truth(subject != value);
  if (words[1] == ">=" || words[1] == "<=")
    return words[1] == ">=" ? truth(subject >= value) : truth(subject <= value);
  throw std::runtime_error("cannot read " + text);
}

}  // namespace tsat::test
