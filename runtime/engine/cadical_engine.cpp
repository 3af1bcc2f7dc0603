// The only file that knows CaDiCaL. It builds against versions 1.5 to 3.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cadical.hpp>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "runtime/engine/engine.hpp"
#include "runtime/engine/linear_turns.hpp"

namespace tsat::runtime {
namespace {

using CaDiCaL::Solver;

class CadicalEngine final : public Engine, CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  CadicalEngine(const Formula& formula, Control& control, ProofSink proof, Counting counting)
      : formula_(formula),
        control_(control),
        proof_(std::move(proof)),
        turns_(formula, control),
        mentioned_(formula.variables()),
        last_number_(static_cast<int>(formula.variables())) {
    with_solver([&](Solver& solver) {
      solver.configure("default");  // undoes what it took from CADICAL_* in the environment
      solver.set("quiet", 1);
      solver.set("factor", 0);  // it would take variable numbers that we use for selectors
      if (proof_) start_proof(solver);
      solver.connect_terminator(this);
      if (counting == Counting::on) solver.connect_learner(this);
    });
    formula.for_each_defining_clause(
        [&](std::span<const Literal> clause) { add_clause(clause, 0); });
  }

  void require(ConstraintId id) override {
    turns_.require(id);
    if (has_selector(id)) {
      add_unit(selectors_[index(id)]);
    } else {
      add_clauses(id, 0);
    }
  }

  void discard(ConstraintId id) override {
    if (has_selector(id)) add_unit(-selectors_[index(id)]);
  }

  std::optional<Assignment> solve(std::span<const ConstraintId> trial,
                                  std::span<const Literal> assumed) override {
    for (const ConstraintId id : trial) give_selector(id);
    work_ += formula_.variables() + trial.size();

    turns_.begin_search(trial, assumed);

    const int most_conflicts = std::exchange(most_conflicts_, unlimited);
    const bool was_limited = most_conflicts != unlimited;
    int result = search(trial, assumed, most_conflicts);
    if (std::vector<Literal> guess = turns_.take_guess(); result == 0 && !guess.empty()) {
      guess.insert(guess.begin(), assumed.begin(), assumed.end());
      constexpr int for_the_helpers = 1000;
      result = search(trial, guess, for_the_helpers);
      if (result != satisfiable) result = search(trial, assumed, most_conflicts);
    }
    if (result == satisfiable) return solution();
    if (turns_.has_refuted()) return std::nullopt;
    if (result != unsatisfiable && (was_limited || must_give_up()) && !control_.should_stop())
      throw GaveUp();
    if (result != unsatisfiable) throw Stopped();
    if (proof_) deliver_proof();
    return std::nullopt;
  }

  void limit_conflicts(std::size_t most) override {
    most_conflicts_ = static_cast<int>(std::min<std::size_t>(most, INT_MAX));
  }

  void give_up_when(const std::atomic<bool>& flag) override { give_up_ = &flag; }

  Constraints blamed(std::span<const ConstraintId> trial) override {
    const IdSet<ConstraintId> counted(turns_.has_refuted() ? formula_.constraints() : 0,
                                      shortage());
    Constraints found;
    for (const ConstraintId id : trial) {
      if (turns_.has_refuted() ? counted.contains(id) : with_solver([&](Solver& solver) {
            return solver.failed(selectors_[index(id)]);
          }))
        found.push_back(id);
    }
    return found;
  }

  Constraints shortage() const override { return turns_.shortage(); }
  std::size_t work() const override { return work_; }

 private:
  static constexpr int satisfiable = 10;
  static constexpr int unsatisfiable = 20;
  static constexpr int unlimited = -1;

  struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  // Every call into CaDiCaL goes through here. It is not written for exceptions: after a failed
  // allocation even its destructor may crash, so the solver is abandoned with its memory.
  template <typename Work>
  std::invoke_result_t<Work, Solver&> with_solver(Work work) {
    if (!solver_) throw std::bad_alloc();
    try {
      return work(*solver_);
    } catch (const std::bad_alloc&) {
      [[maybe_unused]] const Solver* const abandoned = solver_.release();
      throw;
    }
  }

  int search(std::span<const ConstraintId> trial, std::span<const Literal> assumed,
             int most_conflicts) {
    const int result = with_solver([&](Solver& solver) {
      solver.limit("conflicts", most_conflicts);
      for (const Literal literal : assumed) solver.assume(mention(literal));
      for (const ConstraintId id : trial) solver.assume(selectors_[index(id)]);
      return solver.solve();
    });
    if (thrown_inside_) std::rethrow_exception(std::exchange(thrown_inside_, nullptr));
    return result;
  }

  // CaDiCaL asks at a steady rate in its own steps, which makes this a measure of its work too.
  bool terminate() override {
    constexpr std::size_t work_between_calls = 200;
    work_ += work_between_calls;
    try {
      return thrown_inside_ || control_.should_stop() || must_give_up() || turns_.has_news();
    } catch (...) {
      thrown_inside_ = std::current_exception();
      return true;
    }
  }

  // It offers a clause for each conflict, and we take none.
  bool learning(int /*size*/) override {
    turns_.count_conflict();
    return false;
  }
  void learn(int /*literal*/) override {}

  bool must_give_up() const { return give_up_ != nullptr && *give_up_; }

  int mention(Literal literal) {
    mentioned_.insert(literal.variable());
    return literal.number();
  }

  void add_unit(int number) {
    with_solver([&](Solver& solver) {
      solver.add(number);
      solver.add(0);
    });
  }

  void add_clause(std::span<const Literal> clause, int selector) {
    control_.tick();
    with_solver([&](Solver& solver) {
      for (const Literal literal : clause) solver.add(mention(literal));
      if (selector != 0) solver.add(-selector);
      solver.add(0);
    });
  }

  void add_clauses(ConstraintId id, int selector) {
    formula_.for_each_clause(
        id, [&](std::span<const Literal> clause) { add_clause(clause, selector); });
  }

  bool has_selector(ConstraintId id) const {
    return !selectors_.empty() && selectors_[index(id)] != 0;
  }

  void give_selector(ConstraintId id) {
    if (has_selector(id)) return;
    selectors_.resize(formula_.constraints(), 0);
    selectors_[index(id)] = ++last_number_;
    add_clauses(id, last_number_);
  }

  Assignment solution() {
    Assignment values(formula_.variables());
    with_solver([&](Solver& solver) {
      mentioned_.for_each([&](Variable variable) {
        const Literal literal(variable);  // versions disagree on the value of a negative literal
        if (solver.val(literal.number()) > 0) values.make_true(literal);
      });
    });
    return values;
  }

  // CaDiCaL writes as it goes, and there may turn out to be a solution, so the proof waits in a
  // file.
  void start_proof(Solver& solver) {
    std::error_code problem;
    std::string path = std::filesystem::temp_directory_path(problem) / "tsat-proof-XXXXXX";
    if (problem) throw_proof_error(problem.value());
    const int descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor < 0) throw_proof_error(errno);
    unlink(path.c_str());
    proof_file_.reset(fdopen(descriptor, "w+"));
    if (!proof_file_) {
      close(descriptor);
      throw std::bad_alloc();
    }
    solver.set("binary", 0);
    solver.trace_proof(proof_file_.get(), "proof");
  }

  void deliver_proof() {
    std::FILE* const file = proof_file_.get();
    if (std::fflush(file) != 0 || std::ferror(file) != 0 || std::fseek(file, 0, SEEK_SET) != 0)
      throw_proof_error(errno);
    std::array<char, 1U << 16U> piece{};
    while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), file))
      proof_({piece.data(), size});
  }

  [[noreturn]] static void throw_proof_error(int number) {
    throw std::system_error(number, std::generic_category(),
                            "cannot keep the proof in the temporary folder (TMPDIR)");
  }

  const Formula& formula_;
  Control& control_;
  ProofSink proof_;
  LinearTurns turns_;
  std::unique_ptr<std::FILE, CloseFile> proof_file_;             // must outlive the solver
  std::unique_ptr<Solver> solver_ = std::make_unique<Solver>();  // null once abandoned
  std::exception_ptr thrown_inside_;                             // waits until CaDiCaL has returned
  IdSet<Variable> mentioned_;
  Buffer<int>
      selectors_;  // for each constraint that has been on trial, the variable that turns it on
  int last_number_;
  int most_conflicts_ = unlimited;
  const std::atomic<bool>* give_up_ = nullptr;
  std::size_t work_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_cadical_engine(const Formula& formula, Control& control,
                                            const ProofSink& proof, Counting counting) {
  return std::make_unique<CadicalEngine>(formula, control, proof, counting);
}

}  // namespace tsat::runtime
