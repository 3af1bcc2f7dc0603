#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "runtime/engine/cadical.hpp"
#include "runtime/engine/engine.hpp"
#include "runtime/engine/linear_turns.hpp"

namespace tsat::runtime {
namespace {

/// CaDiCaL writes as it goes, and there may turn out to be a solution, so the proof waits in a
/// file.
class ProofFile {
 public:
  ProofFile() {
    std::error_code problem;
    std::string path = std::filesystem::temp_directory_path(problem) / "tsat-proof-XXXXXX";
    if (problem) fail(problem.value());
    const int descriptor = mkostemp(path.data(), O_CLOEXEC);
    if (descriptor < 0) fail(errno);
    unlink(path.c_str());
    file_.reset(fdopen(descriptor, "w+"));
    if (!file_) {
      close(descriptor);
      throw std::bad_alloc();
    }
  }

  std::FILE* get() const { return file_.get(); }

  void deliver(const ProofSink& sink) const {
    if (std::fflush(get()) != 0 || std::ferror(get()) != 0 || std::fseek(get(), 0, SEEK_SET) != 0)
      fail(errno);
    std::array<char, 1U << 16U> piece{};
    while (const std::size_t size = std::fread(piece.data(), 1, piece.size(), get()))
      sink({piece.data(), size});
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  [[noreturn]] static void fail(int number) {
    throw std::system_error(number, std::generic_category(),
                            "cannot keep the proof in the temporary folder (TMPDIR)");
  }

  std::unique_ptr<std::FILE, Close> file_;
};

class CadicalEngine final : public OpenEngine, Cadical::Observer {
 public:
  CadicalEngine(const Formula& formula, Control& control, ProofSink proof, Counting counting)
      : formula_(formula),
        control_(control),
        proof_(std::move(proof)),
        counting_(counting),
        turns_(formula, control),
        proof_file_(proof_ ? std::make_unique<ProofFile>() : nullptr),
        solver_(proof_file_ ? proof_file_->get() : nullptr),
        mentioned_(formula.variables()),
        variables_(formula.variables()) {
    formula.for_each_defining_clause([&](std::span<const Literal> clause) { add_clause(clause); });
  }

  void require(ConstraintId id) override {
    turns_.require(id);
    if (has_selector(id)) {
      solver_.add_clause(std::array{selector(id)});
    } else {
      formula_.for_each_clause(id, [&](std::span<const Literal> clause) { add_clause(clause); });
    }
  }

  void discard(ConstraintId id) override {
    if (has_selector(id)) solver_.add_clause(std::array{~selector(id)});
  }

  std::optional<Assignment> solve(std::span<const ConstraintId> trial,
                                  std::span<const Literal> assumed) override {
    for (const ConstraintId id : trial) give_selector(id);
    work_ += formula_.variables() + trial.size();
    const bool is_extra = assumed.size() == 1 && assumed.front() == last_extra_;
    turns_.begin_search(trial, is_extra ? std::span<const Literal>() : assumed);
    const std::size_t most_conflicts = std::exchange(most_conflicts_, Cadical::unlimited);
    Outcome outcome = search(trial, assumed, most_conflicts);
    if (std::vector<Literal> guess = turns_.take_guess();
        outcome == Outcome::unfinished && !guess.empty()) {
      guess.insert(guess.begin(), assumed.begin(), assumed.end());
      constexpr std::size_t for_the_helpers = 1000;
      outcome = search(trial, guess, for_the_helpers);
      if (outcome != Outcome::satisfiable) outcome = search(trial, assumed, most_conflicts);
    }
    if (outcome == Outcome::satisfiable) return solution();
    if (turns_.has_refuted()) return std::nullopt;
    if (outcome == Outcome::unfinished) {
      if ((most_conflicts != Cadical::unlimited || must_give_up()) && !control_.should_stop())
        throw GaveUp();
      throw Stopped();
    }
    if (proof_file_) proof_file_->deliver(proof_);
    return std::nullopt;
  }

  std::optional<Assignment> solve_with(const Formula& extra) override {
    if (last_extra_) solver_.add_clause(std::array{~*last_extra_});
    const Literal on = last_extra_.emplace(id_at<Variable>(variables_));
    const std::size_t shift = variables_ + 1 - extra.user_variables();
    variables_ = extra.variables() + shift;
    std::vector<Literal> renamed;
    const auto add = [&](std::span<const Literal> clause) {
      renamed.assign(clause.begin(), clause.end());
      for (Literal& literal : renamed) {
        if (extra.is_helper(literal))
          literal = literal.on(id_at<Variable>(index(literal.variable()) + shift));
      }
      add_clause(renamed, ~on);
    };
    extra.for_each_defining_clause(add);
    for (const ConstraintId id : all_constraints(extra)) extra.for_each_clause(id, add);
    return solve({}, {&on, 1});
  }

  void limit_conflicts(std::size_t most) override { most_conflicts_ = most; }
  void give_up_when(const std::atomic<bool>& flag) override { give_up_ = &flag; }

  Constraints blamed(std::span<const ConstraintId> trial) override {
    Constraints found(trial.begin(), trial.end());
    if (turns_.has_refuted()) {
      const IdSet<ConstraintId> counted(formula_.constraints(), shortage());
      std::erase_if(found, [&](ConstraintId id) { return !counted.contains(id); });
    } else {
      std::erase_if(found, [&](ConstraintId id) { return !solver_.blames(selector(id)); });
    }
    return found;
  }

  Constraints shortage() const override { return turns_.shortage(); }
  std::size_t work() const override { return work_; }

 private:
  using Outcome = Cadical::Outcome;

  Outcome search(std::span<const ConstraintId> trial, std::span<const Literal> assumed,
                 std::size_t most_conflicts) {
    for (const Literal literal : assumed) {
      mention(literal);
      solver_.assume(literal);
    }
    for (const ConstraintId id : trial) solver_.assume(selector(id));
    return solver_.solve(*this, most_conflicts);
  }

  bool must_stop() override {
    constexpr std::size_t work_between_calls = 200;
    work_ += work_between_calls;
    return control_.should_stop() || must_give_up() || turns_.has_news();
  }

  void on_conflict() override {
    if (counting_ == Counting::on) turns_.count_conflict();
  }

  bool must_give_up() const { return give_up_ != nullptr && *give_up_; }

  void mention(Literal literal) {
    if (index(literal.variable()) < formula_.variables()) mentioned_.insert(literal.variable());
  }

  void add_clause(std::span<const Literal> clause, std::optional<Literal> unless = {}) {
    control_.tick();
    for (const Literal literal : clause) mention(literal);
    if (unless) {
      guarded_.assign(clause.begin(), clause.end());
      guarded_.push_back(*unless);
    }
    solver_.add_clause(unless ? guarded_ : clause);
  }

  Literal selector(ConstraintId id) const { return Literal(selectors_[index(id)]); }
  bool has_selector(ConstraintId id) const {
    return !selectors_.empty() && selectors_[index(id)] != none<Variable>;
  }

  void give_selector(ConstraintId id) {
    if (has_selector(id)) return;
    selectors_.resize(formula_.constraints(), none<Variable>);
    selectors_[index(id)] = id_at<Variable>(variables_++);
    formula_.for_each_clause(
        id, [&](std::span<const Literal> clause) { add_clause(clause, ~selector(id)); });
  }

  Assignment solution() {
    Assignment values(formula_.variables());
    mentioned_.for_each([&](Variable variable) {
      if (solver_.value(variable)) values.make_true(Literal(variable));
    });
    return values;
  }

  const Formula& formula_;
  Control& control_;
  ProofSink proof_;
  Counting counting_;
  LinearTurns turns_;
  std::unique_ptr<ProofFile> proof_file_;
  Cadical solver_;
  IdSet<Variable> mentioned_;
  Buffer<Variable> selectors_;         // each turns on a constraint that has been on trial
  std::size_t variables_;              // with the selectors
  std::optional<Literal> last_extra_;  // turns on the clauses of the latest `solve_with`
  std::vector<Literal> guarded_;
  std::size_t most_conflicts_ = Cadical::unlimited;
  const std::atomic<bool>* give_up_ = nullptr;
  std::size_t work_ = 0;
};

}  // namespace

std::unique_ptr<OpenEngine> make_cadical_engine(const Formula& formula, Control& control,
                                                const ProofSink& proof, Counting counting) {
  return std::make_unique<CadicalEngine>(formula, control, proof, counting);
}

}  // namespace tsat::runtime
