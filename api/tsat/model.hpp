// Loading a model, and asking it questions.
#pragma once

#include <initializer_list>
#include <span>

#include "answer.hpp"
#include "errors.hpp"

namespace tsat {

struct Size {
  std::size_t variables = 0;
  std::size_t constraints = 0;
  std::size_t clauses = 0;
  bool binary = true;
};

/// An array that is declared or shown, whose indices JSON gives all as strings.
struct ArrayShape {
  std::string name;
  std::vector<bool> has_integer_indices;  ///< for each dimension
};

/// The solutions of a model, one after another.
class Solutions {
 public:
  /// Nothing after the last. If it is stopped, it throws `Stopped`, and has no more.
  std::optional<Answer> next(const Control& control = {});

  struct State;
  explicit Solutions(std::shared_ptr<State> state) : state_(std::move(state)) {}

 private:
  std::shared_ptr<State> state_;
};

/// A compiled model. Make one with a `Builder`.
class Model {
 public:
  Size size() const;
  /// Whether it has an objective or a wish.
  bool has_goals() const;
  const std::vector<Diagnostic>& warnings() const;
  /// The paths that `read`, `include` and `imports` have opened.
  const std::vector<std::string>& files() const;
  /// The literal that `text` spells, such as `!seat[ann, 2]` or `start["dig"] >= 4`.
  Literal literal(const std::string& text) const;
  std::string name(Literal literal) const;
  std::vector<ArrayShape> arrays() const;

  /// A copy with more constraints, as from `Builder::assume`. Nothing is compiled again. The two
  /// are for one thread between them.
  Model assuming(std::span<const Literal> literals, std::span<const std::string> formulas) const;

  /// Applies to the questions from now on. It starts as the builder's.
  void set_control(const Control& control);

  Answer solve(const SolveOptions& options = {});
  Answer why(Literal literal, bool explain = true);
  Answer why(const std::string& formula, bool explain = true);
  Answer forced(bool explain = true);
  /// Each of `keep` is `FILE`, `FILE:LINE`, or a part of some labels. If it is stopped, it has the
  /// drops that it knew.
  Answer repair(const std::vector<std::string>& keep = {}, const RepairOptions& options = {});
  /// Finds what the model's author hardly meant. If it is stopped while it explains, the later
  /// findings have no reasons.
  Answer lint(const LintOptions& options = {});
  Answer check();
  /// Checks the configuration in a JSON file, or the one in which these literals hold, and
  /// all else is false or as low as it can be.
  Answer check_file(const std::string& path) { return check_solution({path}); }
  Answer check_solution(const SolutionFile& solution);
  Answer check(std::span<const Literal> true_variables);

  Solutions solutions() const;
  /// Calls `visit` with each solution until it returns false. The status is `unknown` if it was
  /// stopped.
  Status for_each_solution(const std::function<bool(const Answer&)>& visit);
  /// Streams every solution, or the first `limit`, as text, JSON or DIMACS; if there is none, the
  /// conflict.
  Status write_solutions(const Sink& sink, const Style& style,
                         std::optional<std::size_t> limit = {}, bool explain = true);

  /// The clauses (`dimacs`), the flat constraints (`tsat`) or the implication graph (`dot`).
  void write(const Sink& sink, Format format) const;

  struct State;
  explicit Model(std::unique_ptr<State> state);
  Model(Model&& other) noexcept;
  Model& operator=(Model&& other) noexcept;
  ~Model();

 private:
  std::unique_ptr<State> state_;
};

/// Gathers inputs, in order, into one model. After an error it is of no further use.
class Builder {
 public:
  /// `max_size` bounds the variables, clauses, loop passes and list items.
  explicit Builder(const Control& control = {}, std::size_t max_size = default_max_size);
  Builder(Builder&& other) noexcept;
  Builder& operator=(Builder&& other) noexcept;
  ~Builder();

  /// From now on every file is read through `reader`, also by the model. `-` is then a path too.
  Builder& set_reader(Reader reader);

  /// These set parameters, so they come before the inputs that declare them.
  Builder& define(const std::string& name, const std::string& expression);
  /// With a `parameter`, the whole file is its value. With none, a CSV file sets the one that it is
  /// named after, and a JSON object one for each key.
  Builder& add_data_file(const std::string& path, const std::string& parameter = {});
  Builder& add_data_text(std::string name, std::string text, const std::string& parameter = {});

  /// `-` is standard input.
  Builder& add_file(const std::string& path, const InputOptions& options = {});
  /// `name` stands for the file in messages, and its extension tells the kind.
  Builder& add_text(std::string name, std::string text, const InputOptions& options = {});
  /// A partial configuration, after the inputs that declare its variables. Each value is a
  /// constraint.
  Builder& add_given(const SolutionFile& file);
  /// One more formula, which `repair` never drops.
  Builder& assume(std::string formula);

  Literal add_variable(const std::string& name);
  /// Adds variables that are named `x` and their number, and returns the first.
  Literal add_variables(std::size_t count);
  void add_clause(std::span<const Literal> literals, std::string_view label = {});
  void add_clause(std::initializer_list<Literal> literals, std::string_view label = {}) {
    add_clause(std::span(literals), label);
  }
  /// Many at once, each ended by a 0, as in DIMACS.
  void add_clauses(std::span<const Literal> literals);

  /// Ends the builder's use.
  Model build();

 private:
  struct State;
  State& state();

  std::unique_ptr<State> state_;
};

}  // namespace tsat
