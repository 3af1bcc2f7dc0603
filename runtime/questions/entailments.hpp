#pragma once

#include <functional>

#include "runtime/explain/explainer.hpp"
#include "runtime/questions/walker.hpp"

namespace tsat::runtime {

enum class TheoremId : std::uint32_t {};

/// Things that a formula may imply.
struct Theorems {
  Formula denials;  ///< a constraint for each, over the formula's user variables
  /// For each, the constraints that must not help. No two theorems name the same.
  std::vector<Constraints> without;
};

/// Decides and explains many theorems about one satisfiable formula. The walker settles most, and
/// the rest share one incremental engine.
class Entailments {
 public:
  Entailments(const Formula& formula, const Theorems& theorems, const Assignment& solution,
              Control& control);

  /// Those that hold, in order.
  std::vector<TheoremId> decide();

  /// Calls `visit(its place in the list, its reason)` for each of some theorems that hold, in
  /// order. `goal` gives the literal that one states, if it is just that.
  void explain(std::span<const TheoremId> proved,
               const std::function<std::optional<Literal>(std::size_t place)>& goal,
               const std::function<void(std::size_t place, Reason)>& visit);

 private:
  using Visit = std::function<void(Walker&, TheoremId)>;

  ConstraintId denial(TheoremId id) const { return id_at<ConstraintId>(first_denial_ + index(id)); }
  Constraints spared_by(std::span<const TheoremId> ids) const;
  void for_each(std::span<const TheoremId> ids, const Visit& visit);
  void halve(Walker& walker, std::span<const TheoremId> ids, const Visit& visit);
  Constraints core_from_engine(TheoremId id);

  const Theorems& theorems_;
  Control& control_;
  Formula all_;  // the formula, and then the denials
  std::size_t first_denial_;
  Assignment solution_;
  std::unique_ptr<Engine> engine_;  // made when first needed
};

}  // namespace tsat::runtime
