#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/assignment.hpp"
#include "runtime/control.hpp"
#include "runtime/formula.hpp"

namespace tsat::runtime {

/// Thrown by a `solve` that has used up its conflicts.
struct GaveUp : std::exception {};

/// A complete solver for changing subsets of one formula's constraints. It starts with just the
/// background.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Turns a constraint on for good.
  virtual void require(ConstraintId id) = 0;
  /// Promises that a constraint will not be tried again.
  virtual void discard(ConstraintId id) = 0;
  /// Solves the required constraints with those on trial and the assumed literals.
  virtual std::optional<Assignment> solve(std::span<const ConstraintId> trial,
                                          std::span<const Literal> assumed) = 0;
  /// Bounds the search of the next `solve`, which then throws `GaveUp`. What it learned is kept.
  virtual void limit_conflicts(std::size_t /*most*/) {}
  /// A `solve` also throws `GaveUp` once another thread raises this flag.
  virtual void give_up_when(const std::atomic<bool>& /*flag*/) {}
  /// After a `solve` that failed: those of `trial` that were to blame.
  virtual Constraints blamed(std::span<const ConstraintId> trial) = 0;
  /// After a `solve` that failed by counting: all the constraints of its shortage.
  virtual Constraints shortage() const { return {}; }
  /// The effort so far, in units of about one look at a literal. The same on every run.
  virtual std::size_t work() const = 0;
};

/// An engine that can also take, for one solve, clauses that its formula lacks.
class OpenEngine : public Engine {
 public:
  /// `extra` is over the same user variables. A solution has no values for its helpers.
  virtual std::optional<Assignment> solve_with(const Formula& extra) = 0;
};

/// Receives a DRAT proof, piece by piece.
using ProofSink = std::function<void(std::string_view)>;

std::unique_ptr<Engine> make_graph_engine(const Formula& formula, Control& control);
/// Whether the linear engine takes turns with the search.
enum class Counting : std::uint8_t { on, off };

/// With `proof`, a failed `solve` with nothing on trial or assumed writes its refutation there,
/// unless it failed by counting.
std::unique_ptr<OpenEngine> make_cadical_engine(const Formula& formula, Control& control,
                                                const ProofSink& proof = {},
                                                Counting counting = Counting::on);

/// The implication graph for a binary formula, and CaDiCaL for any other.
inline std::unique_ptr<Engine> make_engine(const Formula& formula, Control& control) {
  if (formula.is_binary()) return make_graph_engine(formula, control);
  return make_cadical_engine(formula, control);
}

}  // namespace tsat::runtime
