// The only file that knows CaDiCaL. It builds against versions 1.5 to 3.
#include "runtime/engine/cadical.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <climits>
#include <exception>
#include <utility>

namespace tsat::runtime {

using CaDiCaL::Solver;

struct Cadical::State final : CaDiCaL::Terminator, CaDiCaL::Learner {
  // Every call into CaDiCaL goes through here. It is not written for exceptions: after a failed
  // allocation even its destructor may crash, so the solver is abandoned with its memory.
  template <typename Work>
  std::invoke_result_t<Work, Solver&> with_solver(Work work) {
    if (!owned) throw std::bad_alloc();
    try {
      return work(*owned);
    } catch (const std::bad_alloc&) {
      [[maybe_unused]] const Solver* const abandoned = owned.release();
      throw;
    }
  }

  bool terminate() override {
    try {
      return thrown_inside || (observer != nullptr && observer->must_stop());
    } catch (...) {
      thrown_inside = std::current_exception();
      return true;
    }
  }

  // It offers a clause for each conflict, and we take none.
  bool learning(int /*size*/) override {
    if (observer != nullptr) observer->on_conflict();
    return false;
  }
  void learn(int /*literal*/) override {}

  std::unique_ptr<Solver> owned = std::make_unique<Solver>();  // null once abandoned
  Observer* observer = nullptr;                                // during a search
  std::exception_ptr thrown_inside;                            // waits until CaDiCaL has returned
};

Cadical::Cadical(std::FILE* proof) : state_(std::make_unique<State>()) {
  state_->with_solver([&](Solver& solver) {
    solver.configure("default");  // undoes what it took from CADICAL_* in the environment
    solver.set("quiet", 1);
    solver.set("factor", 0);  // it would take variable numbers that we use later
    if (proof != nullptr) {
      solver.set("binary", 0);
      solver.trace_proof(proof, "proof");
    }
    solver.connect_terminator(state_.get());
    solver.connect_learner(state_.get());
  });
}

Cadical::~Cadical() = default;

void Cadical::set(const char* name, int value) {
  state_->with_solver([&](Solver& solver) { solver.set(name, value); });
}

void Cadical::add_clause(std::span<const Literal> literals) {
  state_->with_solver([&](Solver& solver) {
    for (const Literal literal : literals) solver.add(literal.number());
    solver.add(0);
  });
}

void Cadical::assume(Literal literal) {
  state_->with_solver([&](Solver& solver) { solver.assume(literal.number()); });
}

Cadical::Outcome Cadical::solve(Observer& observer, std::size_t most_conflicts) {
  constexpr int satisfiable = 10;
  constexpr int unsatisfiable = 20;
  state_->observer = &observer;
  const int result = state_->with_solver([&](Solver& solver) {
    solver.limit("conflicts", most_conflicts > INT_MAX ? -1 : static_cast<int>(most_conflicts));
    return solver.solve();
  });
  state_->observer = nullptr;
  if (state_->thrown_inside) std::rethrow_exception(std::exchange(state_->thrown_inside, nullptr));
  if (result == satisfiable) return Outcome::satisfiable;
  return result == unsatisfiable ? Outcome::unsatisfiable : Outcome::unfinished;
}

// Versions disagree on the value of a negative literal.
bool Cadical::value(Variable variable) {
  return state_->with_solver(
      [&](Solver& solver) { return solver.val(Literal(variable).number()) > 0; });
}

bool Cadical::blames(Literal assumed) {
  return state_->with_solver([&](Solver& solver) { return solver.failed(assumed.number()); });
}

}  // namespace tsat::runtime
