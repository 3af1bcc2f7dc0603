// What loading, the questions and writing can be told.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tsat {

/// A variable's number, counted from 1 in the order of declaration, or minus that for its negation.
/// A variable that is not boolean takes up several numbers, for `x >= 4` and the like: get those
/// from `Model::literal`.
using Literal = std::int32_t;

/// What a variable can hold.
using Value = std::variant<bool, std::int64_t, std::string>;

constexpr std::size_t default_max_size = 250'000'000;

enum class Phase : std::uint8_t {
  reading,
  solving,
  explaining,
  minimising,
  searching,
  proving,
  optimising
};
inline constexpr std::array phase_names{"reading",   "solving", "explaining", "minimising",
                                        "searching", "proving", "optimising"};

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
inline constexpr std::array input_kind_names{"automatic", "tsat", "dimacs",    "katu",
                                             "laser",     "uvl",  "featureide"};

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
inline constexpr std::array format_names{"text", "json", "dimacs", "tsat", "dot", "html", "csv"};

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
inline constexpr std::array finding_kind_names{"dead", "false_optional", "never_applies",
                                               "redundant", "unused"};

struct LintOptions {
  /// Which findings get a reason. `as_in_text` is those for which abridged text has room.
  enum class Reasons : std::uint8_t { none, as_in_text, all };

  Reasons reasons = Reasons::all;
  std::vector<FindingKind> ignored{};
};

}  // namespace tsat
