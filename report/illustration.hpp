#pragma once

#include <memory>
#include <vector>

#include "report/explanation.hpp"

namespace tsat::report {

/// An input's own picture of a solution or a conflict.
class Illustration {
 public:
  virtual ~Illustration() = default;

  virtual void write_text(Output& out) const = 0;
  /// A whole section of the page.
  virtual void write_html(Output& out) const = 0;
  /// Whether it shows all of an array, which then needs no table.
  virtual bool shows(const compiler::Array& /*array*/) const { return false; }
  /// The same for a plain variable.
  virtual bool shows_variable(Variable /*variable*/) const { return false; }
};

constexpr std::size_t cells_in_text = 40;
constexpr std::size_t cells_on_page = 100;

using Illustrations = std::vector<std::unique_ptr<Illustration>>;

inline bool any_shows(const Illustrations& pictures, Variable variable) {
  return std::ranges::any_of(
      pictures, [&](const auto& picture) { return picture->shows_variable(variable); });
}

bool illustrates_conflicts(const Program& program);
/// `room` is the most cells that a picture has along a side.
Illustrations illustrate(const Program& program, const Assignment& solution, std::size_t room);
Illustrations illustrate(const Program& program, const SharedValues& values);
/// Of the constraints that are `shown`.
Illustrations illustrate(const Explanation& conflict, std::span<const ConstraintId> shown,
                         std::size_t room);

}  // namespace tsat::report
