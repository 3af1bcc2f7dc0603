#pragma once

#include "report/answer.hpp"

namespace tsat::report {

/// What a solution gives one name: an array's members row by row, or with no dimensions one value.
class Exhibit {
 public:
  Exhibit(const compiler::Array& array, const Assignment& solution)
      : name(array.name), dimensions(array.dimensions), array_(&array), solution_(&solution) {}
  Exhibit(const compiler::Show& show, std::vector<compiler::Value> values)
      : name(show.name),
        dimensions(show.dimensions),
        is_derived(show.is_derived),
        values_(std::move(values)) {}

  std::size_t size() const { return array_ != nullptr ? array_->size() : values_.size(); }
  /// A constant.
  compiler::Value at(std::size_t offset) const;
  bool is_boolean() const;
  bool is_on(std::size_t offset) const;
  std::size_t count_on() const;
  /// `shift[ann, 3]`
  std::string spell(std::size_t offset, Quoting quoting = Quoting::always) const;

  std::string_view name;
  std::span<const compiler::Dimension> dimensions;
  bool is_derived = false;

 private:
  const compiler::Array* array_ = nullptr;
  const Assignment* solution_ = nullptr;
  std::vector<compiler::Value> values_;
};

/// One for each `show`, in order.
std::vector<Exhibit> shown_exhibits(const Program& program, const Assignment& solution);

/// The index of a member along one dimension.
inline std::size_t position_along(const compiler::Dimension& dimension, std::size_t offset) {
  return offset / dimension.stride % dimension.keys->size();
}

/// A value in a cell, where `null` is empty.
inline std::string cell_text(const compiler::Value& value) {
  return type_of(value) == compiler::Type::null ? "" : compiler::plain_text(value);
}

/// More booleans than this are a long list, of which those that are on are what matters.
constexpr std::size_t most_in_short_list = 60;

}  // namespace tsat::report
