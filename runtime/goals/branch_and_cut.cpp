// The only file that knows COIN-OR's Cbc. It stays away from Cbc's own driver, which has global
// state, prints, and handles signals.
#include "runtime/goals/branch_and_cut.hpp"

#include <cmath>
#include <coin/CbcEventHandler.hpp>
#include <coin/CbcHeuristic.hpp>
#include <coin/CbcHeuristicDiveCoefficient.hpp>
#include <coin/CbcModel.hpp>
#include <coin/CglGomory.hpp>
#include <coin/CglKnapsackCover.hpp>
#include <coin/CglZeroHalf.hpp>
#include <coin/ClpEventHandler.hpp>
#include <coin/OsiClpSolverInterface.hpp>
#include <mutex>

namespace tsat::runtime {
namespace {

/// Counts the work, and says when to stop. Nothing may be thrown through Cbc.
class Watch {
 public:
  Watch(const IntegerProgram& program, Effort& effort)
      : effort_(effort),
        work_per_pivot_(2 + (program.upper.size() + program.row_lower.size()) / 60),
        work_per_cutting_(200 + program.elements.size()) {}

  /// Stopping inside the simplex method spoils the bound, so that is put off for a while.
  bool must_stop_after_pivot() noexcept {
    effort_.spend(work_per_pivot_);
    is_spoiled_ = is_spoiled_ || effort_.spent() / 2 > effort_.allowed() ||
                  (++pivots_ % 16 == 0 && is_called_off());
    return is_spoiled_;
  }

  bool must_stop_after_node() noexcept {
    effort_.spend(30 + 6 * work_per_pivot_);
    is_spoiled_ = is_spoiled_ || is_called_off();
    return is_spoiled_ || effort_.spent() >= effort_.allowed();
  }

  void count_cutting() { effort_.spend(work_per_cutting_); }

  bool is_spoiled() const { return is_spoiled_; }
  void rethrow() const {
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  bool is_called_off() noexcept {
    try {
      return effort_.is_called_off();
    } catch (...) {
      thrown_ = std::current_exception();
      return true;
    }
  }

  Effort& effort_;
  std::size_t work_per_pivot_;
  std::size_t work_per_cutting_;
  std::size_t pivots_ = 0;
  bool is_spoiled_ = false;
  std::exception_ptr thrown_;
};

class PivotHandler final : public ClpEventHandler {
 public:
  explicit PivotHandler(Watch& watch) : watch_(watch) {}
  ClpEventHandler* clone() const override { return new PivotHandler(*this); }
  int event(Event which) override {
    constexpr int stop = 0;
    constexpr int carry_on = -1;
    return which == endOfIteration && watch_.must_stop_after_pivot() ? stop : carry_on;
  }

 private:
  Watch& watch_;
};

class NodeHandler final : public CbcEventHandler {
 public:
  explicit NodeHandler(Watch& watch) : watch_(watch) {}
  CbcEventHandler* clone() const override { return new NodeHandler(*this); }
  using CbcEventHandler::event;
  CbcAction event(CbcEvent which) override {
    return which == node && watch_.must_stop_after_node() ? stop : noAction;
  }

 private:
  Watch& watch_;
};

/// It makes no cuts, but is called for each round of those that do.
class CutCounter final : public CglCutGenerator {
 public:
  explicit CutCounter(Watch& watch) : watch_(watch) {}
  CglCutGenerator* clone() const override { return new CutCounter(*this); }
  void generateCuts(const OsiSolverInterface& /*solver*/, OsiCuts& /*cuts*/,
                    const CglTreeInfo /*info*/) override {
    watch_.count_cutting();
  }

 private:
  Watch& watch_;
};

/// Cgl's zero-half cuts keep their scratch space in globals.
class ZeroHalfCuts final : public CglZeroHalf {
 public:
  CglCutGenerator* clone() const override { return new ZeroHalfCuts(*this); }
  void generateCuts(const OsiSolverInterface& solver, OsiCuts& cuts,
                    const CglTreeInfo info) override {
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    CglZeroHalf::generateCuts(solver, cuts, info);
  }
};

void load(const IntegerProgram& program, OsiClpSolverInterface& solver) {
  const auto columns = static_cast<int>(program.upper.size());
  const CoinPackedMatrix matrix(false, columns, static_cast<int>(program.row_lower.size()),
                                program.starts.back(), program.elements.data(),
                                program.columns.data(), program.starts.data(), nullptr);
  solver.messageHandler()->setLogLevel(-1);
  solver.getModelPtr()->setLogLevel(-1);
  solver.loadProblem(matrix, nullptr, program.upper.data(), program.costs.data(),
                     program.row_lower.data(), program.row_upper.data());
  for (int c = 0; c < columns; ++c) solver.setInteger(c);
}

// The model takes copies.
void add_cuts_and_heuristics(CbcModel& model, Watch& watch) {
  constexpr int at_the_root = -99;
  CutCounter counter(watch);
  model.addCutGenerator(&counter, at_the_root);
  CglGomory gomory;
  gomory.setLimitAtRoot(150);  // denser cuts slow every node
  model.addCutGenerator(&gomory, at_the_root);
  CglKnapsackCover covers;
  model.addCutGenerator(&covers, at_the_root);
  ZeroHalfCuts halves;
  model.addCutGenerator(&halves, at_the_root);
  model.setMaximumCutPassesAtRoot(50);
  CbcRounding rounding(model);
  model.addHeuristic(&rounding);
  CbcHeuristicDiveCoefficient diving(model);
  model.addHeuristic(&diving);
}

// Solves the relaxation, and returns its value if that was found.
std::optional<double> solve_root(OsiClpSolverInterface& solver, Basis* basis, const Watch& watch) {
  ClpSimplex& simplex = *solver.getModelPtr();
  simplex.setPerturbation(50);
  if (basis != nullptr && !basis->status.empty()) simplex.copyinStatus(basis->status.data());
  simplex.dual();
  const bool is_solved = !watch.is_spoiled() && simplex.isProvenOptimal();
  if (basis != nullptr) {
    const unsigned char* const status = simplex.statusArray();
    *basis = {{status, status + simplex.numberColumns() + simplex.numberRows()}, is_solved};
  }
  solver.setWarmStart(nullptr);  // which makes it take the basis from the simplex
  return is_solved ? std::optional(simplex.objectiveValue()) : std::nullopt;
}

}  // namespace

Proposal branch_and_cut(const IntegerProgram& program, double cutoff, Basis* basis,
                        Effort& effort) {
  effort.spend(300 + program.elements.size() / 4);
  Watch watch(program, effort);
  OsiClpSolverInterface solver;
  load(program, solver);
  // Cuts and the usual tolerances lose optima once coefficients have six digits.
  const bool has_large_rows = std::ranges::any_of(
      program.elements, [](double element) { return std::abs(element) > 2000; });
  for (const OsiDblParam tolerance : {OsiPrimalTolerance, OsiDualTolerance})
    solver.setDblParam(tolerance, has_large_rows ? 1e-9 : 1e-7);
  const PivotHandler on_pivot(watch);
  solver.getModelPtr()->passInEventHandler(&on_pivot);
  Proposal proposal{.point = std::nullopt, .bound = solve_root(solver, basis, watch)};
  watch.rethrow();
  if (watch.is_spoiled() || proposal.bound > cutoff + 0.5) return proposal;

  solver.setupForRepeatedUse(2, 0);
  solver.setIntParam(OsiMaxNumIterationHotStart, 20);
  CbcModel model(solver);
  model.setLogLevel(0);
  const NodeHandler on_node(watch);
  model.passInEventHandler(&on_node);
  if (basis == nullptr) model.passInPriorities(program.priorities.data(), false);
  if (basis != nullptr && !has_large_rows) add_cuts_and_heuristics(model, watch);
  model.setNumberStrong(5);
  model.setNumberBeforeTrust(basis != nullptr ? 5 : 2);
  if (has_large_rows) model.setIntegerTolerance(1e-10);
  model.setCutoff(cutoff + 0.5);
  model.setCutoffIncrement(0.9);
  model.branchAndBound();
  watch.rethrow();

  if (const double* const best = model.bestSolution())
    proposal.point.emplace(best, best + program.upper.size());
  if (watch.is_spoiled() || model.isAbandoned()) return proposal;
  if (model.status() == 0) {
    proposal.bound = proposal.point ? model.getObjValue() : HUGE_VAL;
  } else {
    proposal.bound = model.getBestPossibleObjValue();
  }
  return proposal;
}

}  // namespace tsat::runtime
