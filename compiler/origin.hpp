#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/claim.hpp"
#include "compiler/language/value.hpp"

namespace tsat::compiler {

class Circuit;
struct Program;

struct LoopValue {
  std::string name;
  Value value;
};

/// How much of an origin is wanted. The last two each add to `words`.
enum class Detail : std::uint8_t { place, words, filled, flat };

/// Where a constraint came from, and what the user wrote.
struct Origin {
  /// How much of its place a reader needs.
  enum class Citation : std::uint8_t { file_and_line, file, line, nothing };

  std::string_view file;
  Position position;
  Citation citation = Citation::file_and_line;
  bool is_prose = false;              ///< its text is a sentence, and not source
  std::optional<Position> loop;       ///< of the top-level statement, if this is one pass of a loop
  std::optional<std::size_t> clause;  ///< counted from 1, for DIMACS
  std::optional<std::size_t> cell;    ///< row by row, for a laser grid

  // If the query has a circuit:
  std::optional<Term> formula;    ///< unless its clauses have no helpers, and say it all
  std::optional<Term> condition;  ///< the `a` of a statement `a -> b`

  // From `Detail::words` on:
  std::string text;
  std::string condition_text;
  std::optional<std::string> label;
  std::vector<Span> label_values;  ///< where its `{…}` parts were filled in
  std::vector<LoopValue> bindings;
  std::string note;  ///< what its text does not show: "`pkg` has no members"

  /// With `Detail::filled`: the text with its loop values and constants in place, if it has any.
  std::string filled;
  bool shows_its_pass = false;  ///< no local name is left in `filled`
  /// With `Detail::flat`: `.tsat` source that needs only the variables declared.
  std::string flat;
  std::vector<Variable> flat_variables;  ///< those that it names, if its clauses may lack some

  const std::string& rule() const { return filled.empty() ? text : filled; }
};

/// Asks one input about some of its constraints.
struct OriginQuery {
  const Program& program;
  Role role;
  ConstraintId first;                 ///< the input's first
  std::span<const ConstraintId> ids;  ///< in rising order
  Detail detail;
  Control& control;
  const std::function<void(ConstraintId, const Origin&)>& visit;
  Circuit* circuit = nullptr;  ///< a copy of the program's, which is to keep the formulas
};

/// Where a feature is declared.
struct FeatureSite {
  Variable variable;
  const Source* source;
  sources::Range range;
  Variable parent = none<Variable>;
  bool is_optional = false;
};

/// Describes the constraints of one input. Nothing is stored for each constraint: a front end
/// keeps checkpoints, and reads its source again from there.
class Origins {
 public:
  virtual ~Origins() = default;
  virtual void describe(const OriginQuery& query) const = 0;
  /// The last line of the loop or the `if` that starts on this one, if one does.
  virtual std::optional<std::uint32_t> end_of_block_at(std::uint32_t /*line*/) const {
    return std::nullopt;
  }
  virtual bool has_loops() const { return false; }
  /// Each before those below it.
  virtual std::vector<FeatureSite> features(const Program& /*program*/) const { return {}; }
  /// Its text, if that is in the language.
  virtual const Source* tsat_source() const { return nullptr; }
  /// For a variable of its own, if the input has other words than the language's.
  virtual std::optional<Claim> claim(const Program& /*program*/, Literal /*literal*/) const {
    return std::nullopt;
  }
};

/// Places from which a front end can read its source again.
class Checkpoints {
 public:
  struct Checkpoint {
    ConstraintId next;  ///< the first constraint from here on
    Offset offset;
    std::uint32_t pass = 0;  ///< of the loop at `offset`, if this is amid one
  };

  void add(std::size_t next, Offset offset, std::size_t pass = 0) {
    list_.push_back({id_at<ConstraintId>(next), offset, static_cast<std::uint32_t>(pass)});
  }
  /// Adds one if the last is some way back.
  void offer(std::size_t next, Offset offset, std::size_t pass = 0) {
    if (list_.empty() || next - index(list_.back().next) >= 256) add(next, offset, pass);
  }
  Checkpoint last_before(ConstraintId id) const {
    return *std::prev(std::ranges::upper_bound(list_, id, {}, &Checkpoint::next));
  }
  /// Moves `cursor` on to the last checkpoint before `id`, unless it is past that already.
  void skip_towards(ConstraintId id, Checkpoint& cursor) const {
    if (cursor.next == id && cursor.offset != 0) return;
    const Checkpoint nearest = last_before(id);
    if (nearest.offset >= cursor.offset) cursor = nearest;
  }

 private:
  std::vector<Checkpoint> list_;
};

}  // namespace tsat::compiler
