#include "runtime/engine/engine.hpp"
#include "runtime/excerpt.hpp"
#include "runtime/explain/refuter.hpp"
#include "runtime/graph/binary_solver.hpp"

namespace tsat::runtime {
namespace {

// Solving is linear and streams, so each call simply starts afresh on the chosen constraints.
class GraphEngine final : public Engine {
 public:
  GraphEngine(const Formula& formula, Control& control) : formula_(formula), control_(control) {}

  void require(ConstraintId id) override { required_.push_back(id); }
  void discard(ConstraintId /*id*/) override {}

  std::optional<Assignment> solve(std::span<const ConstraintId> trial,
                                  std::span<const Literal> assumed) override {
    chosen_ = subformula(formula_, trial);
    for (const ConstraintId id : required_) chosen_.copy_constraint(formula_, id);
    for (const Literal literal : assumed) chosen_.add_fact(literal);
    work_ += chosen_.literals() + chosen_.variables();
    if (chosen_.first_false() != none<ConstraintId>) return std::nullopt;
    return solve_pairs(Kernel(chosen_, control_), control_);
  }

  Constraints blamed(std::span<const ConstraintId> trial) override {
    work_ += 4 * (chosen_.literals() + chosen_.variables());
    Constraints found;
    for (const ConstraintId id :
         binary_core(chosen_, Contradictions(chosen_, control_), Search::any, control_)) {
      if (index(id) < trial.size()) found.push_back(trial[index(id)]);
    }
    return found;
  }

  std::size_t work() const override { return work_; }

 private:
  const Formula& formula_;
  Control& control_;
  Constraints required_;
  Formula chosen_;  // of the last `solve`, with the constraints on trial first
  std::size_t work_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_graph_engine(const Formula& formula, Control& control) {
  return std::make_unique<GraphEngine>(formula, control);
}

}  // namespace tsat::runtime
