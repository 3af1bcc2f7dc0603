#pragma once

#include <tsl/robin_map.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/claim.hpp"
#include "compiler/language/value.hpp"
#include "compiler/name_table.hpp"
#include "compiler/suggestion.hpp"

namespace tsat::compiler {

struct Dimension {
  ListPtr keys;          ///< distinct integers, or distinct strings
  bool is_bare = false;  ///< its strings are enum members, which need no quotes
  std::size_t stride = 1;
};

struct Array {
  std::string name;
  std::vector<Dimension> dimensions;
  const Domain* domain = nullptr;  ///< of each member, unless they are boolean
  Variable first{};

  /// Of each member.
  std::size_t bits() const { return Declared{first, domain}.bits(); }
  /// The member that is `offset` places after the one that starts at `start`.
  Declared member(std::size_t offset, Variable start) const {
    return {id_at<Variable>(index(start) + offset * bits()), domain};
  }
  Declared member(std::size_t offset) const { return member(offset, first); }
  /// The members in a part that leaves off the dimensions from `depth` on.
  std::size_t size(std::size_t depth = 0) const {
    return depth == dimensions.size() ? 1
                                      : dimensions[depth].keys->size() * dimensions[depth].stride;
  }
};

/// Where a name was declared, if in a `.tsat` source.
struct Declaration {
  const Source* source = nullptr;
  Offset offset = 0;
};

/// The variables of a DIMACS file, by its numbers.
struct Numbering {
  std::size_t count = 0;
  bool has_names = false;
  Buffer<Variable> variables{};  ///< none if they are the program's first, in order
};

/// What one of the solver's literals says about a declared variable.
struct BitMeaning {
  Declared subject;
  Relation relation;
  std::size_t position;  ///< of the value that it is compared with
};

enum class Quoting : std::uint8_t { always, where_needed };

/// The top-level names of a program, and the one place that knows what the solver's variables mean.
class Names {
 public:
  /// Consecutive declared variables that are named in one way.
  struct Run {
    enum class Kind : std::uint8_t { plain, numbered, array };

    Kind kind;
    Variable first;
    std::uint32_t count;
    /// The first of the plain names, the N of the first `xN`, or an `ArrayId`.
    std::uint32_t start;
    const Domain* domain = nullptr;

    std::size_t bits() const { return Declared{first, domain}.bits(); }
    Declared member(std::size_t offset) const {
      return {id_at<Variable>(index(first) + offset * bits()), domain};
    }
    std::size_t offset_of(Variable bit) const {
      return domain == nullptr ? index(bit) - index(first) : (index(bit) - index(first)) / bits();
    }
  };

  // The caller sees to it that a name is new, and adds variables in order.
  void add_plain(std::string_view name, Declared variable, Declaration where = {});
  /// `x12`, `x13` and so on, at no cost for each.
  void add_numbered(std::uint32_t first_number, Variable first, std::uint32_t count);
  void add_array(Array array, Declaration where = {});
  /// A constant or a function.
  void add_symbol(std::string_view name, Symbol symbol, Declaration where) {
    enter(name, symbol, where);
  }
  const Domain* add_domain(Domain domain);
  /// `bit` holds when `bound` does and the next bound does not.
  void add_equality(Variable bit, Variable bound);

  void add_numbering(Numbering numbering) { numberings_.push_back(std::move(numbering)); }
  /// Gives a variable `xN` a better name. The old one still finds it.
  void rename(Variable variable, std::string_view name);
  /// Makes the latest variable its file's own: no other file shares it, and it tells no two
  /// solutions apart.
  void hide(Variable variable) { hidden_.push_back(variable); }

  bool empty() const { return table_.empty() && runs_.empty(); }
  std::optional<Symbol> find(NameTable::Key name) const {
    const NameId id = table_.find(name);
    return id != none<NameId> ? table_.entry(id).symbol : find_numbered(name.text);
  }
  std::optional<Symbol> find(std::string_view name) const { return find(NameTable::Key(name)); }
  enum class Among : std::uint8_t { all_files, unnamed_files };
  /// The variable of that number in the first DIMACS file that has and shows one.
  std::optional<Variable> find_by_number(std::uint32_t number,
                                         Among among = Among::all_files) const;
  std::span<const Variable> hidden() const { return hidden_; }
  bool is_hidden(Variable variable) const { return std::ranges::binary_search(hidden_, variable); }
  /// Whether every variable is called `x` and its own number.
  bool are_all_numbers() const;
  const NameTable& table() const { return table_; }
  Declaration declaration(std::string_view name) const;
  void offer_to(Suggestion& suggestion, std::optional<Symbol::Kind> only = std::nullopt) const;

  std::span<const Run> runs() const { return runs_; }
  const Run& run_of(Variable variable) const;
  const Array& array(ArrayId id) const { return *arrays_[index(id)]; }
  const Array& array(const Run& run) const { return *arrays_[run.start]; }
  /// Of a variable that is not in an array, without backticks.
  std::string plain_name(const Run& run, Variable variable) const;
  std::string plain_name(Variable variable) const { return plain_name(run_of(variable), variable); }

  /// How many variables have been declared.
  std::size_t count() const;
  bool has_domains() const { return !domains_.empty(); }
  bool has_choices() const { return has_choices_; }
  /// The variable that a bit is about.
  Declared declared(Variable bit) const;
  BitMeaning meaning(Literal literal) const;
  std::optional<Variable> equality_above(Variable bound) const;
  /// Each variable at its first value.
  runtime::Assignment first_values(std::size_t variables) const;
  /// Sets the bits of `x == k` from those of the bounds.
  void derive_equalities(runtime::Assignment& values) const;

  /// As it is written in the language: `!seat["ann", 2]`, `start["dig"] >= 4`.
  std::string spell(Literal literal, Quoting quoting = Quoting::always) const;
  std::string spell(const BitMeaning& meaning, Quoting quoting = Quoting::always) const;
  std::string spell(Declared variable, Quoting quoting = Quoting::always) const;

 private:
  NameId enter(std::string_view name, Symbol symbol, Declaration where);
  std::optional<Symbol> find_numbered(std::string_view name) const;

  NameTable table_;
  std::map<NameId, const Source*> sources_;  // where the names from each on were declared
  Buffer<NameId> plain_;
  std::vector<std::shared_ptr<const Array>> arrays_;  // values refer to them
  std::deque<Domain> domains_;
  bool has_choices_ = false;
  tsl::robin_map<Variable, Variable> equality_above_;
  tsl::robin_map<Variable, Variable> bound_below_;
  std::vector<Run> runs_;
  std::map<std::uint32_t, Run> numbered_;  // by the last N of each run
  std::map<Variable, NameId> renamed_;
  std::vector<Numbering> numberings_;
  std::vector<Variable> hidden_;
};

/// The N of a name `xN`.
std::optional<std::uint32_t> number_in_name(std::string_view name);
/// The value at a position, as it is written: `true`, `4`, `"night"`.
std::string spell_value(Declared variable, std::size_t position, Quoting quoting = Quoting::always);
/// One index of an array, as it is written between the brackets.
std::string spell_key(const Dimension& dimension, std::size_t position, Quoting quoting);

}  // namespace tsat::compiler
