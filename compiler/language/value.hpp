#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/logic/linear.hpp"

namespace tsat::compiler {

enum class ArrayId : std::uint32_t {};

struct Text;
class List;
struct Object;
using TextPtr = std::shared_ptr<const Text>;
using ListPtr = std::shared_ptr<const List>;
using ObjectPtr = std::shared_ptr<const Object>;

/// An array of variables, or the part of one that is left after `depth` indices.
struct Slice {
  ArrayId array;
  std::uint32_t depth;
  Variable first;
};

using LinearPtr = std::shared_ptr<const Linear>;
struct Cases;
using CasesPtr = std::shared_ptr<const Cases>;

/// A number in JSON data that is no 64-bit integer. It is an error only where it is used.
struct OddNumber {
  std::string spelling;
  std::string complaint;
};
using OddNumberPtr = std::shared_ptr<const OddNumber>;

/// Values never change, so copies share their contents. `true` and `false` are constant terms.
/// A `Declared` has a domain, since a boolean variable is a term.
using Value = std::variant<std::monostate, std::int64_t, Term, TextPtr, ListPtr, ObjectPtr, Slice,
                           LinearPtr, OddNumberPtr, Declared, CasesPtr>;

/// What looking up a variable gives: exactly one of the conditions holds, and chooses a constant.
struct Cases {
  struct Case {
    Term condition;
    Value value;
  };
  std::vector<Case> cases;
};

/// In the order of `Value`'s alternatives, but for the last two, which are kinds of earlier ones.
enum class Type : std::uint8_t {
  null,
  integer,
  boolean,
  string,
  list,
  object,
  array,
  sum,
  odd_number,
  integer_variable,
  lookup,
  formula,
  string_variable,
};

inline Type type_of(const Value& value) {
  if (const auto* const term = std::get_if<Term>(&value); term != nullptr && !term->is_constant())
    return Type::formula;
  const auto* const variable = std::get_if<Declared>(&value);
  return variable != nullptr && variable->is_choice() ? Type::string_variable
                                                      : id_at<Type>(value.index());
}
inline bool all_are(const Cases& lookup, Type type) {
  return std::ranges::all_of(
      lookup.cases, [type](const Cases::Case& each) { return type_of(each.value) == type; });
}
constexpr unsigned type_bit(Type type) { return 1U << index(type); }

struct Text {
  std::string bytes;  ///< UTF-8, in NFC
  std::size_t characters;
  std::size_t hash;
  /// In a long text that is not all ASCII, the byte at which every `stride`th character starts.
  std::vector<std::size_t> milestones;
  std::shared_ptr<const std::string> remark;  ///< for an error: why a cell is text
  static constexpr std::size_t stride = 32;
};

class List {
 public:
  struct Shape {
    std::size_t size = 0;
    std::size_t weight = size;  ///< its items, and theirs, and so on
    std::size_t depth = 1;
    unsigned types = 0;  ///< the `type_bit` of each item
    bool has_variables = false;
    bool is_row = false;  ///< its items are the cells of a table's row
  };

  /// A longer list builds an index when it is first searched.
  static constexpr std::size_t most_to_scan = 8;

  explicit List(Shape shape) : shape_(shape) {}
  virtual ~List() = default;

  const Shape& shape() const { return shape_; }
  std::size_t size() const { return shape_.size; }
  /// The first item, if this is a range.
  const std::optional<std::int64_t>& range_start() const { return range_start_; }

  virtual Value at(std::size_t position) const = 0;
  /// Of a row: "staff.csv:7".
  virtual std::string place() const { return {}; }
  /// The first place of a constant.
  std::optional<std::size_t> find(const Value& item) const;
  std::optional<std::size_t> find(std::int64_t number) const {  // NOLINT(misc-no-recursion)
    if (!range_start_) return find(Value(number));
    const std::size_t position = place_in_range(number);
    return position < size() ? std::optional(position) : std::nullopt;
  }
  /// The same for a range, without the cost of an `optional`: `size()` or more if it is not there.
  std::size_t place_in_range(std::int64_t number) const {
    return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(*range_start_);
  }
  /// The place of the first item that equals an earlier one.
  std::optional<std::size_t> first_repeat() const;

 protected:
  List(Shape shape, std::int64_t range_start) : shape_(shape), range_start_(range_start) {}
  virtual bool holds_at(std::size_t position, const Value& item) const;

 private:
  Shape shape_;
  std::optional<std::int64_t> range_start_;
  mutable std::once_flag indexed_;
  mutable std::vector<std::uint32_t> index_;  // an open hash table of places, counted from 1
};

struct Object {
  ListPtr keys;  ///< in the file's order
  ListPtr values;
  std::vector<Span> places{};  ///< of the keys in a JSON file, if they were asked for
};

/// A boolean variable as a term, and any other as itself.
inline Value value_of(Declared variable) {
  return variable.domain == nullptr ? Value(Term(variable.bit(0))) : Value(variable);
}

/// The constant at a position of a variable's domain.
inline Value value_at(Declared variable, std::size_t position) {
  return variable.domain == nullptr ? Value(Term::constant(position != 0))
                                    : variable.domain->values()->at(position);
}

Value make_string(std::string bytes, std::shared_ptr<const std::string> remark = {});

/// Whether two constants are the same, in type too.
bool identical(const Value& a, const Value& b);
std::size_t hash_of(const Value& value);

/// "a list", "an integer".
std::string_view type_name(Type type);
/// A constant as it is written in the language. The text stops soon after `most` bytes.
std::string source_text(const Value& value, std::size_t most = SIZE_MAX);
/// The same, but a string is just its contents.
std::string plain_text(const Value& value, std::size_t most = SIZE_MAX);
/// `source_text` in a few words, in which an object is its first field: `{"name": "Ann", …}`.
std::string brief_text(const Value& value);
std::string json_text(const Value& value);

}  // namespace tsat::compiler
