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
  virtual bool shows(const compiler::Array& array) const = 0;
};

using Illustrations = std::vector<std::unique_ptr<Illustration>>;

Illustrations illustrate(const Program& program, const Assignment& solution, bool full);
/// Of the constraints that are `shown`.
Illustrations illustrate(const Explanation& conflict, std::span<const ConstraintId> shown,
                         bool full);

}  // namespace tsat::report
