// tsat as a library: load a model, ask it questions, and read or write the answers.
//
// Nothing here prints or exits. Bad input and limits throw `tsat::Error`. A model and its answers
// are for one thread at a time; separate models share nothing.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace tsat {

std::string_view version();

/// A variable's number, counted from 1 in the order of declaration, or minus that for its negation.
/// A variable that is not boolean takes up several numbers, for `x >= 4` and the like: get those
/// from `Model::literal`.
using Literal = std::int32_t;

/// What a variable can hold.
using Value = std::variant<bool, std::int64_t, std::string>;

// Errors

struct Position {
  std::uint32_t line = 0;    ///< from 1
  std::uint32_t column = 0;  ///< from 1, in characters
  std::uint32_t offset = 0;  ///< from 0, in bytes, after any byte order mark
};

/// A stretch of text. `end` is just past it.
struct Range {
  Position begin, end;
};

struct Diagnostic {
  enum class Kind : std::uint8_t { syntax, name, value, limit, file, usage };
  /// Another place that bears on it, such as an earlier declaration.
  struct Related {
    std::string file;
    Range range;
    std::string message;
  };

  std::string file;
  std::uint32_t line = 0;  ///< 0 if it is about the file as a whole
  std::uint32_t column = 0;
  std::string message;
  std::string hint;
  std::string text;          ///< all of it, with the place underlined
  std::string colored_text;  ///< the same for a terminal
  Kind kind = Kind::usage;
  Range range{};  ///< starts at `line` and `column`
  std::vector<Related> related{};
  std::optional<std::string> fix{};  ///< what to write in place of `range`
  std::vector<std::string> notes{};  ///< such as the loop values
  bool is_warning = false;

  /// Messages name options as this header does: `InputOptions::relaxed`, or with arguments,
  /// `Builder::define("n", "…")`. A program that has names of its own for them spells each here.
  Diagnostic reworded(
      const std::function<std::string(std::string_view name,
                                      std::span<const std::string_view> arguments)>& spell) const;

  struct State;
  std::shared_ptr<const State> state{};
};

/// `{"status": "error", "errors": […]}`, on a line of its own.
std::string to_json(std::span<const Diagnostic> errors);

/// `what()` is the text of all the diagnostics.
class Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);
  /// An error about `subject` as a whole.
  Error(const std::string& subject, const std::string& message, const std::string& hint = {});

  const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

/// Thrown when loading or writing a model is stopped. A question that is stopped has the status
/// `unknown` instead.
struct Stopped : std::runtime_error {
  Stopped() : std::runtime_error("stopped before the work was finished") {}
};

// Options

enum class Phase : std::uint8_t {
  reading,
  solving,
  explaining,
  minimising,
  searching,
  proving,
  optimising
};

/// Bounds and watches long work.
struct Control {
  std::optional<std::chrono::steady_clock::time_point> deadline{};
  const std::atomic<bool>* stop = nullptr;  ///< may be raised by another thread or a signal handler
  /// Called when a phase starts, and often while it lasts: one call at a time, though not always on
  /// the same thread. `total` is 0 if it is not known.
  std::function<void(Phase phase, std::size_t done, std::size_t total)> progress{};
  unsigned threads = 0;  ///< 0 is one for each usable core. No result depends on it.
  /// Called now and then while optimising, with the objective's best value so far and its bound.
  std::function<void(std::int64_t best, std::int64_t bound)> standing{};
};

enum class InputKind : std::uint8_t { automatic, tsat, dimacs, katu, laser, uvl, featureide };

struct InputOptions {
  InputKind kind = InputKind::automatic;
  std::optional<std::size_t> puzzle_case{};  ///< counted from 1
  bool relaxed = false;                      ///< DIMACS: the clauses overrule the header
  /// Maps a DIMACS file of 4 MiB or more, which is faster than copying it. A change to the file is
  /// then an error, but one that shortens it just as it is read raises SIGBUS.
  bool map_large_dimacs = false;
  /// Lets a text use `read`, `include` and UVL's `imports`, relative to its name. A file always
  /// may.
  bool may_open_files = false;
};

enum class Format : std::uint8_t { text, json, dimacs, tsat, dot, html, csv };

struct Style {
  Format format = Format::text;
  bool color = false;
  bool full = false;        ///< abridge nothing
  std::size_t width = 100;  ///< of text, in columns
  /// Text and DOT: show how the order of the SCCs gives the solution of a binary model.
  bool show_order = false;
};

/// Receives output, piece by piece. What it throws passes through.
using Sink = std::function<void(std::string_view)>;

/// Stands in for the file system: the bytes at a path, or nothing if there is no such file. What it
/// throws passes through.
using Reader = std::function<std::optional<std::string>(const std::string& path)>;

/// The JSON that `solve` writes, or just its solution.
struct SolutionFile {
  std::string path;
  std::optional<std::string> text{};  ///< if it is here, `path` is only its name
};

struct SolveOptions {
  std::vector<Literal> assumptions{};
  bool explain = true;  ///< a conflict, and each refused wish
  /// Leave nothing on that is not needed, which takes a few passes over the model.
  bool tidy = true;
  Sink proof{};  ///< receives a DRAT proof if there is no solution; not with assumptions
  std::optional<SolutionFile>
      near{};  ///< before any other goal, change as little of this as can be
  std::vector<std::string> formulas{};  ///< more assumptions, as `Builder::assume` takes them
};

struct RepairOptions {
  bool fewest = false;  ///< drop as few constraints as can be
  bool explain = true;
  std::optional<SolutionFile> near{};  ///< for the solution of the rest
};

enum class FindingKind : std::uint8_t { dead, false_optional, never_applies, redundant, unused };

struct LintOptions {
  /// Which findings get a reason. `as_in_text` is those for which abridged text has room.
  enum class Reasons : std::uint8_t { none, as_in_text, all };

  Reasons reasons = Reasons::all;
  std::vector<FindingKind> ignored{};
};

// Answers

enum class Status : std::uint8_t {
  satisfiable,
  unsatisfiable,
  forced,
  not_forced,
  repaired,
  nothing_to_drop,
  unrepairable,
  ok,
  broken,
  findings,
  unknown,
};

/// A constraint as the user wrote it.
struct Constraint {
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string text;
  std::optional<std::string> label;
  std::vector<std::pair<std::string, std::string>>
      bindings;                       ///< loop names, with their values as JSON
  std::optional<std::size_t> clause;  ///< counted from 1, for plain clauses
  std::string note;                   ///< what its text does not show
};

struct Step {
  enum class Kind : std::uint8_t { suppose, derive, clash };

  static constexpr std::size_t by_logic = SIZE_MAX;

  Kind kind = Kind::derive;
  Literal literal = 0;  ///< not for a clash
  std::size_t by = 0;   ///< a place in `constraints`, or `by_logic`; not for a supposition
  std::vector<Literal> from;
};

/// Inequalities in whole numbers. Take each so many times and add them up: every term cancels, and
/// 0 is left to be at least `short_by`.
struct Sum {
  struct Part {
    std::size_t by = 0;     ///< a place in `constraints`, or `Step::by_logic`
    bool supposed = false;  ///< it follows from the opposite of `why`'s formula
    std::int64_t times = 1;
    /// Each is an integer variable, or a formula that counts 0 or 1, with its coefficient.
    std::vector<std::pair<std::string, std::int64_t>> terms;
    std::int64_t at_least = 0;
  };

  std::int64_t short_by = 0;
  std::vector<Part> parts;
};

/// Constraints that cannot all hold or, from `why`, that force a literal.
struct Conflict {
  bool minimal = false;
  std::vector<Constraint> constraints;
  std::optional<std::vector<Step>> steps;
  std::vector<Literal> scc;
  Literal goal = 0;        ///< what stands for `why`'s formula in the steps
  std::optional<Sum> sum;  ///< instead of the steps, where it is shorter to read
};

/// The values that some solution gives a variable: all of them, or for an integer the least and the
/// greatest.
struct Possible {
  std::string variable;
  std::vector<Value> values;
};

struct Drop {
  Constraint constraint;
  Conflict conflict;  ///< with no constraints if it was not asked for, or the run was stopped first
};

/// An objective, or the total weight of the refused wishes at the place of the first that has one.
struct Objective {
  Constraint statement;
  bool maximize = false;
  std::int64_t value = 0;
  std::int64_t bound = 0;  ///< no solution that meets the earlier goals as well is better
};

struct Change {
  std::string variable;
  Value from, to;
};

/// A refused wish, with its weight or else with what it cannot hold beside.
struct Refusal {
  Constraint wish;
  std::int64_t weight = 0;
  bool explained = false;  ///< the rest was asked for, and found with a fair amount of work
  bool minimal = false;
  std::vector<Constraint> constraints{};
  std::vector<Constraint> wishes{};      ///< granted before it
  std::vector<Constraint> objectives{};  ///< at their best
};

struct Finding {
  FindingKind kind = FindingKind::dead;
  std::string file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::string subject;  ///< a feature, a name, or the text of a constraint
  std::string message;
  std::optional<Conflict> reason{};  ///< as `why` gives one
};

/// What a question found. It keeps its model's contents alive, and copies are cheap.
class Answer {
 public:
  /// What a question that was stopped gives, for when loading was.
  static Answer unknown(std::optional<Phase> phase = {});

  Status status() const;
  bool has_solution() const;
  /// Whether a literal holds in the solution, which there must be.
  bool value(Literal literal) const;
  /// The value of the variable that `name` spells, such as `start["dig"]`.
  Value value_of(const std::string& name) const;
  /// Each variable's name and value, in the solution or, from `forced`, in all solutions.
  std::vector<std::pair<std::string, Value>> values() const;

  /// The same for what `show` derives from the solution. A `null` is left out.
  std::vector<std::pair<std::string, Value>> shown() const;
  /// The conflict, or the reason that `why` found.
  std::optional<Conflict> conflict() const;
  /// Whether it was proved that no solution meets the goals better, and that no repair drops fewer
  /// if that was asked.
  bool optimal() const;
  std::vector<Objective> objectives() const;
  /// From the solution that it was to stay near.
  std::vector<Change> changes() const;
  std::vector<Constraint> refused() const;
  /// The same wishes, with the reasons.
  std::vector<Refusal> refusals() const;
  /// The wishes that a run which was stopped had neither granted nor refused.
  std::vector<Constraint> undecided() const;
  /// The forced booleans. `values` has the other variables too.
  std::vector<Literal> forced() const;
  /// From `forced`, the variables that have lost some values and have several left.
  std::vector<Possible> possible() const;
  std::vector<Drop> drops() const;
  std::vector<Constraint> broken() const;
  /// By kind, and then in the order of the inputs.
  std::vector<Finding> findings() const;

  /// A solve under assumptions leaves its conflict, or its tidying, until someone asks for it. This
  /// does that work now, within bounds. The stop flag makes it throw `Stopped`, and do nothing.
  void finish(const Control& control = {}) const;

  /// Text and JSON suit every answer, HTML those of `solve`, `why` and `repair`, and the other
  /// formats those of `solve`. Once `control` says
  /// stop, it has a moment to finish, with costly labels as they were written. A conflict that is
  /// too long for that is left out; anything else that is throws `Stopped`.
  void write(const Sink& sink, const Style& style = {}, const Control& control = {}) const;
  std::string to_string(const Style& style = {}) const;

  struct State;
  explicit Answer(std::shared_ptr<State> state) : state_(std::move(state)) {}
  const State& state() const { return *state_; }

 private:
  std::shared_ptr<State> state_;
};

// Models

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

constexpr std::size_t default_max_size = 250'000'000;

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

// Texts

struct Location {
  std::string file;
  Range range;
};

struct Declaration {
  /// `definition` is a `let` at the top level, and `local` any name that is declared further in.
  enum class Kind : std::uint8_t {
    variable,
    parameter,
    definition,
    enumeration,
    member,
    local,
    feature
  };

  Kind kind = Kind::variable;
  std::string name;
  Location place;
  Range statement;             ///< the one at the top level that holds it
  std::vector<Location> uses;  ///< in `.tsat` text
};

/// Names are in the order of the text, with what a file includes in its place. Errors are by file.
struct Analysis {
  std::vector<Declaration> declarations;
  std::vector<Diagnostic> errors;
  std::vector<std::string> files;  ///< that it included or imported, or tried to
};

struct AnalysisOptions {
  InputOptions input{};
  Reader reader{};
  Control control{};
  std::size_t max_size = default_max_size;
};

/// Finds the names of a text, and its errors of syntax and of names, which it does not throw. It
/// evaluates no `.tsat` text, so it needs no parameters.
Analysis analyse(const std::string& name, std::string text, const AnalysisOptions& options = {});

/// The language's own words.
struct Vocabulary {
  std::vector<std::string_view> keywords;
  std::vector<std::string_view> functions;
};

Vocabulary vocabulary();
/// These give a name, and a value, as the language writes them.
std::string spell_name(std::string_view name);
std::string spell_value(const Value& value);

// Puzzles

struct JudgeOptions {
  InputOptions input{};  ///< `kind` is `katu` or `laser`
  bool explain = false;
  Style style{};
  Control control{};
  std::size_t max_size = default_max_size;
  Reader reader{};
};

/// Solves each case of a puzzle file, and writes what its contest's judge expects. It writes
/// nothing unless the whole file is sound, and throws `Stopped` if it is stopped.
void judge(const std::string& path, const JudgeOptions& options, const Sink& sink);

}  // namespace tsat
